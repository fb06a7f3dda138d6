"""A television's browser. It runs in a Python of its own, which has an old Qt WebEngine.

Each line of input is a JSON list of a command and its argument, and gets one line of JSON back.
"""

import json
import sys

from PyQt5.QtCore import QBuffer, QPoint, QSocketNotifier, Qt, QUrl
from PyQt5.QtTest import QTest
from PyQt5.QtWebEngineWidgets import QWebEnginePage, QWebEngineProfile, QWebEngineView
from PyQt5.QtWidgets import QApplication


def answer(value: object = None) -> None:
    print(json.dumps(value), flush=True)


def obey(view: QWebEngineView) -> None:
    line = sys.stdin.readline()
    if not line:
        QApplication.quit()
        return
    command, argument = json.loads(line)
    if command == "run":
        view.page().runJavaScript(argument, answer)
    elif command == "open":
        view.load(QUrl(argument))
        answer()
    elif command == "click":
        QTest.mouseClick(view.focusProxy(), Qt.LeftButton, pos=QPoint(*argument))
        answer()
    elif command == "picture":
        QTest.qWait(300)  # The page is drawn in another process.
        buffer = QBuffer()
        view.grab().save(buffer, "PNG")
        answer(bytes(buffer.data().toBase64()).decode())


def main() -> None:
    application = QApplication(sys.argv)
    view = QWebEngineView()
    view.setPage(QWebEnginePage(QWebEngineProfile(application), view))
    view.resize(1280, 720)
    view.show()
    notifier = QSocketNotifier(sys.stdin.fileno(), QSocketNotifier.Read)
    notifier.activated.connect(lambda: obey(view))
    application.exec_()


if __name__ == "__main__":
    main()
