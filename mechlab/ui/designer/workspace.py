from mechlab.ui.session import Panel


class DesignWorkspace(Panel):
    pass
