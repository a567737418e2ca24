"""Choosing a rival for a duel."""

from PySide6.QtWidgets import QWidget

from mechlab.files.examples import example_names, load_example
from mechlab.model.design import Design, Duel
from mechlab.ui.dialogs import FormDialog
from mechlab.ui.session import Session
from mechlab.ui.widgets.fields import Choice, Tick, plain
from mechlab.ui.widgets.layouts import form
from mechlab.ui.widgets.text import label

_HOW = (
    "The two mechs take turns, and the side whose core explodes loses. Set a strike, an incident or HACK counters "
    "to land on the rival or on both. A copy of the rival is saved with this scenario; open it to change it."
)


class DuelDialog(FormDialog):
    """Afterwards, `duel` is the player's choice, or None for no duel."""

    def __init__(self, parent: QWidget, session: Session) -> None:
        super().__init__(parent, "Duel")
        self.duel = duel = session.document.scenario.duel
        others = sorted(session.documents, key=lambda one: one is session.document)
        rivals: list[tuple[str, Design | None]] = [
            *([(f"{duel.rival.name}, as saved in this scenario", duel.rival)] if duel else []),
            *(
                (f"{one.title} ({'a copy of this mech' if one is session.document else 'open'})", one.design)
                for one in others
            ),
            *((f"{design.name} (example)", design) for design in map(load_example, example_names())),
            ("No duel", None),
        ]
        self._rivals = [design for _, design in rivals]
        self.rival = Choice(((text, index) for index, (text, _) in enumerate(rivals)), characters=24)
        self.plays, self.first = (
            Choice(),
            Tick("The rival takes its shift &first", checked=bool(duel and duel.rival_first)),
        )
        self.rival.edited.connect(self._rival_chosen)
        self._rival_chosen()
        self.lay_out(form(("&Rival", self.rival), ("&Plays", self.plays)), self.first, label(_HOW, "muted", wrap=True))

    def _rival_chosen(self) -> None:
        rival = self._rivals[self.rival.value()]
        self.plays.show_options(plain(one.name for one in rival.playable()) if rival else ())
        self.plays.setEnabled(rival is not None)
        self.first.setEnabled(rival is not None)

    def confirm(self) -> None:
        rival = self._rivals[self.rival.value()]
        if rival and rival.scenarios:
            plays = rival.scenario(self.plays.value()).replace(duel=None, parent=None, forked_at=None)
            rival = rival.replace(scenarios=[plays])
        self.duel = rival and Duel.of(rival=rival, rival_first=self.first.value())
