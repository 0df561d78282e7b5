"""The admin, for staff. docs/admin.md says what it shows, and to whom."""

from allauth.account.models import EmailAddress
from django.contrib.admin.models import LogEntry
from django.contrib.auth.models import Group

from accounts.models import ApiToken, Block, User
from games.admin.clubs import ClubAdmin, TournamentAdmin
from games.admin.log import LogAdmin
from games.admin.matches import MatchAdmin
from games.admin.outbox import DeliveryAdmin, MailAdmin
from games.admin.players import AddressAdmin, BlockAdmin, PlayerAdmin, TokenAdmin
from games.admin.reports import ReportAdmin
from games.admin.roles import GroupAdmin
from games.admin.rule_sets import RuleSetAdmin
from games.admin.site_text import SiteTextAdmin
from games.admin.staff_site import StaffSite
from games.models import Club, Delivery, Mail, Match, Report, RuleSet, SiteText, Tournament

site = StaffSite()
site.register(Match, MatchAdmin)
site.register(Tournament, TournamentAdmin)
site.register(Club, ClubAdmin)
site.register(Report, ReportAdmin)
site.register(Mail, MailAdmin)
site.register(Delivery, DeliveryAdmin)
site.register(User, PlayerAdmin)
site.register(EmailAddress, AddressAdmin)
site.register(ApiToken, TokenAdmin)
site.register(Block, BlockAdmin)
site.register(Group, GroupAdmin)
site.register(LogEntry, LogAdmin)
site.register(SiteText, SiteTextAdmin)
site.register(RuleSet, RuleSetAdmin)
