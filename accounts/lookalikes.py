"""Names that could pass for the site, its staff or another player."""

import re

from disarm import skeleton_key, strip_accents

# A name may not have one of these as a word. They are in the site's languages, and in others that children meet online.
STAFF_WORDS = (
    "admin admins administrator administrador administradora administrateur administratrice administration "
    "mod mods moderator moderador moderadora modérateur modératrice staff support soporte official oficial officiel "
    "offiziell webmaster sysadmin guest invitado invité مشرف المشرف مشرفة المشرفة الإدارة إدارة الدعم ضيف "
    "админ администратор модератор 管理员 管理員 管理者"
)
# These are refused only as a whole name, apart from digits: "dog_owner" and "Gast_Müller" pass for nobody.
WHOLE_NAMES = (
    "anyone computer ordenador ordinateur الحاسوب system owner siteowner site gast deleted deletedplayer "
    "computereasy computernormal computerhard computerexpert computermaster"
)
# These are refused anywhere in a name. "admin" alone is not, because Padmini and badminton have it.
STAFF_PATTERN = re.compile("^admln|admlns?$|admlnlstra|moderat[oe]|stealtheflag")
SEPARATORS = " ._'’-"


def lookalike_key(name: str) -> str:
    """Equal for two names that a reader could take for one: Unicode's UTS 39 skeleton, with one kind of separator.

    >>> lookalike_key("Emil") == lookalike_key("ЕmiI_") != lookalike_key("Émil")
    True
    """
    skeleton = skeleton_key(name, digit_policy="tr39").replace("rn", "m")
    return re.sub(f"[{SEPARATORS}]+", " ", skeleton).strip()


def passes_for_the_site(name: str) -> bool:
    bare = re.sub(r"^\d{2,}|\d+$", "", name.strip(SEPARATORS))
    # Words end at a separator, before a capital that follows a small letter, and with or without digits.
    spaced = "".join(
        f" {one}" if one.isupper() and last.islower() else one for last, one in zip(f" {bare}", bare, strict=False)
    )
    words = {word for text in (bare, spaced, re.sub(r"\d", " ", spaced)) for word in _coarse(text).split()}
    whole = _coarse(bare).replace(" ", "")
    return bool(words & _STAFF_WORDS or whole in _WHOLE_NAMES or STAFF_PATTERN.search(whole))


def _coarse(text: str) -> str:
    """Also ignores accents and letter case, so that "ADMlN" and "ádmin" are both "admin"."""
    return lookalike_key(strip_accents(text)).replace("i", "l")


_STAFF_WORDS, _WHOLE_NAMES = (
    {_coarse(form) for word in words.split() for form in (word, word.upper(), word.title())}
    for words in (STAFF_WORDS, WHOLE_NAMES)
)
