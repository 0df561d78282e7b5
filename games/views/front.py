from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from games.learn.raid import raid


def front_page(request: HttpRequest) -> HttpResponse:
    return render(request, "site/front.html", {"raid": raid()})
