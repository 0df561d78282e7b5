from django.apps import AppConfig


class GamesConfig(AppConfig):
    name = "games"

    def ready(self) -> None:
        # Models cannot be imported before this moment.
        from games.listeners import follow
        from games.matches.happenings import listen

        listen(follow)
