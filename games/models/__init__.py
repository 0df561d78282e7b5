from games.models.clocks import Pulse, Vacation
from games.models.history import Action, DiceRoll, Turn
from games.models.mail import Mail, MailPreferences
from games.models.match import Match, Seat
from games.models.players import ChatLine, Rating, Report
from games.models.staff import SentForm

__all__ = [
    "Action",
    "ChatLine",
    "DiceRoll",
    "Mail",
    "MailPreferences",
    "Match",
    "Pulse",
    "Rating",
    "Report",
    "Seat",
    "SentForm",
    "Turn",
    "Vacation",
]
