"""Fonts and colours. Colours are mixed from the system's palette, so they suit light and dark alike."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QFont, QFontDatabase, QIcon, QPalette
from PySide6.QtWidgets import QApplication

from hubalign import RESOURCES

# Left to itself, Qt may draw Japanese with Chinese glyph forms.
_JAPANESE_FONTS = ["Hiragino Sans", "Yu Gothic UI", "Meiryo UI", "Noto Sans CJK JP", "Noto Sans JP", "IPAexGothic"]

ACCENT, CONFIRMED, DOUBTFUL, LABEL = map(QColor, ("#2f7de1", "#1f9d55", "#d67a00", "#9b59d0"))


def install(app: QApplication) -> None:
    """Give the application its style, icon and fonts."""
    app.setStyle("Fusion")
    app.setWindowIcon(QIcon(str(RESOURCES / "icon.svg")))
    font = app.font()
    font.setFamilies([font.family(), *filter(QFontDatabase.hasFamily, _JAPANESE_FONTS)])
    font.setPointSizeF(max(font.pointSizeF(), 10))
    app.setFont(font)


def set_scheme(scheme: Qt.ColorScheme) -> None:
    """Use light or dark colours.

    `Unknown` follows the system. Qt's own switch does nothing on some Linux desktops, so a palette is set too.
    """
    QApplication.styleHints().setColorScheme(scheme)
    palette = QPalette()
    if scheme != Qt.ColorScheme.Unknown:
        window, base = map(QColor, ("#353535", "#202020") if scheme == Qt.ColorScheme.Dark else ("#efefef", "white"))
        palette = QPalette(window)
        palette.setColor(QPalette.ColorRole.Base, base)
        palette.setColor(QPalette.ColorRole.Highlight, ACCENT)
        palette.setColor(QPalette.ColorRole.HighlightedText, Qt.GlobalColor.white)
    QApplication.setPalette(palette)


def scaled(font: QFont, factor: float) -> QFont:
    """A font so many times as large."""
    result = QFont(font)
    result.setPointSizeF(font.pointSizeF() * factor)
    return result


def tint(palette: QPalette, colour: QColor, share: float) -> QColor:
    """The background, with a share of another colour mixed in."""
    base = palette.color(QPalette.ColorGroup.Active, QPalette.ColorRole.Base)
    channels = ((base.red(), colour.red()), (base.green(), colour.green()), (base.blue(), colour.blue()))
    return QColor(*(round(own + share * (other - own)) for own, other in channels))


def dim(palette: QPalette, share: float = 0.56) -> QColor:
    """The text's colour, faded to a share of its strength."""
    return tint(palette, palette.color(QPalette.ColorGroup.Active, QPalette.ColorRole.Text), share)
