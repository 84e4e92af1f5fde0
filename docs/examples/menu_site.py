"""A site that shows each visitor their shortcuts: flask --app docs/examples/menu_site.py run"""

import secrets
from pathlib import Path

from flask import Flask, abort, render_template_string, session

from readfit import Menu

PAGES = ["news", "courses", "grades", "library", "timetable", "help"]
TEMPLATE = """<!doctype html><html lang="en"><title>{{ page }}</title>
{% for title, items in menus.items() if items %}<nav aria-label="{{ title }}">{{ title }}:
{% for item in items %}<a href="/{{ item }}">{{ item }}</a> {% endfor %}</nav>{% endfor %}
<h1>{{ page }}</h1>"""


def create_app(database: str | Path = "menus.db") -> Flask:
    app = Flask(__name__)
    app.secret_key = secrets.token_hex()  # a real site keeps its key
    menu = Menu("main", database, shared=True)

    @app.get("/")
    @app.get("/<page>")
    def show(page: str = "news") -> str:
        if page not in PAGES:
            abort(404)
        visitor = session.setdefault("visitor", secrets.token_hex())
        menu.record(visitor, page)
        shortcuts = menu.rank(visitor, PAGES, current=page).shortcuts
        menus = {"Shortcuts": shortcuts, "All pages": PAGES}
        return render_template_string(TEMPLATE, page=page, menus=menus)

    return app
