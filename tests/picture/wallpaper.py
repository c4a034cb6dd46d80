"""Covers the bare X root, which a compositor paints grey."""

import gi

gi.require_version("Gtk", "3.0")
gi.require_version("Gdk", "3.0")
from gi.repository import Gdk, Gtk  # noqa: E402

style = Gtk.CssProvider()
style.load_from_data(b"window { background: linear-gradient(155deg, #b9d0d9, #6686a0) }")
window = Gtk.Window(title="Wallpaper", type_hint=Gdk.WindowTypeHint.DESKTOP)
window.get_style_context().add_provider(style, Gtk.STYLE_PROVIDER_PRIORITY_USER)
screen = window.get_display().get_monitor(0).get_geometry()
window.set_default_size(screen.width, screen.height)
window.show()
Gtk.main()
