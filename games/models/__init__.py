from games.models.aids import Checkpoint
from games.models.clocks import Pulse, Vacation
from games.models.history import Action, DiceRoll, Turn
from games.models.mail import Mail, MailPreferences
from games.models.match import Match, Seat
from games.models.notices import Delivery, Notice, NoticePreferences, Receiver
from games.models.players import ChatLine, Rating, Report
from games.models.reviews import Review
from games.models.staff import SentForm

__all__ = [
    "Action",
    "ChatLine",
    "Checkpoint",
    "Delivery",
    "DiceRoll",
    "Mail",
    "MailPreferences",
    "Match",
    "Notice",
    "NoticePreferences",
    "Pulse",
    "Rating",
    "Receiver",
    "Report",
    "Review",
    "Seat",
    "SentForm",
    "Turn",
    "Vacation",
]
