from mechlab.ui.session import Panel


class TimelineWorkspace(Panel):
    pass
