from config.plumbing import environment
from config.settings.limits import RATE_LIMITS

AUTH_USER_MODEL = "accounts.User"
AUTHENTICATION_BACKENDS = ["allauth.account.auth_backends.AuthenticationBackend"]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]
LOGIN_URL = "account_login"
LOGIN_REDIRECT_URL = "/matches/"
CSRF_FAILURE_VIEW = "accounts.views.stale_form"

# On a closed site nobody can sign up, and every page needs a login.
CLOSED = environment.switch("STF_CLOSED")
GUESTS = environment.switch("STF_GUESTS", True) and not CLOSED

# A guest is logged in too, and must reach the login and sign-up pages. Our views send players on from there.
ACCOUNT_AUTHENTICATED_LOGIN_REDIRECTS = False
ACCOUNT_LOGIN_METHODS = {"username", "email"}
ACCOUNT_SIGNUP_FIELDS = ["username*", "email", "password1*"]
ACCOUNT_EMAIL_VERIFICATION = "optional"
ACCOUNT_ADAPTER = "accounts.adapter.AccountAdapter"
ACCOUNT_FORMS = {
    "login": "accounts.forms.LoginForm",
    "signup": "accounts.forms.SignupForm",
    "add_email": "accounts.forms.AddEmailForm",
    "change_password": "accounts.forms.ChangePasswordForm",
    "reset_password": "accounts.forms.ResetPasswordForm",
    "reset_password_from_key": "accounts.forms.ResetPasswordKeyForm",
}
# Lets several accounts give one address, so that none can squat on it. The adapter refuses one that is confirmed.
ACCOUNT_PREVENT_ENUMERATION = "strict"
# allauth's own reset links also depend on unconfirmed addresses, so an intruder could void them by giving one.
ACCOUNT_PASSWORD_RESET_TOKEN_GENERATOR = "django.contrib.auth.tokens.PasswordResetTokenGenerator"
# A player has one address. Changing it needs the password, and takes effect once the new one is confirmed.
ACCOUNT_CHANGE_EMAIL = True
ACCOUNT_REAUTHENTICATION_REQUIRED = True
ACCOUNT_REAUTHENTICATION_METHODS = {"password"}
ACCOUNT_LOGIN_ON_PASSWORD_RESET = True
ACCOUNT_EMAIL_SUBJECT_PREFIX = ""
SESSION_ENGINE = "accounts.sessions"
# Counted from the last visit. A correspondence player may be away for weeks, and should land on the board from a mail.
SESSION_COOKIE_AGE = 90 * 24 * 60 * 60
ACCOUNT_RATE_LIMITS = bool(RATE_LIMITS) and {
    "login": "60/m/ip",
    "login_failed": "20/m/ip,10/5m/key",
    # A password's hash takes a core a third of a second, also when the password is right.
    "password_check": "20/m/user",
    "signup": "30/m/ip",
    "reset_password": "20/m/ip,5/10m/key",
    "request_login_code": "20/m/ip,5/10m/key",
    "mail_login_code": "5/10m/user",
    "confirm_email": "2/m/key,10/h/key",
}
