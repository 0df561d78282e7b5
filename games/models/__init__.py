from games.models.aids import Checkpoint
from games.models.clocks import Pulse, Vacation
from games.models.clubs import Card, Club, Membership
from games.models.history import Action, DiceRoll, Turn
from games.models.installation import Installation
from games.models.match import Match, Seat
from games.models.notices import Delivery, Mail, Notice, NoticePreferences, Receiver
from games.models.players import ChatLine, Follow, Rating, Report, SolvedPuzzle, StoredTally
from games.models.reviews import Review
from games.models.rule_sets import BalanceSums, RuleSet, Trial, Week
from games.models.site_text import SiteText
from games.models.staff import SentForm
from games.models.tournaments import Entry, Pairing, Season, Tournament
