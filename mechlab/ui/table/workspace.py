from mechlab.ui.session import Panel


class TableWorkspace(Panel):
    pass
