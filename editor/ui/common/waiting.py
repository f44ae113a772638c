"""Shows the progress of work that the user waits for and can cancel."""

from collections.abc import Callable
from typing import Any

from pygame import Rect

from editor.ui.common.context import Context
from editor.ui.kit.controls import Controls
from editor.ui.kit.dialog import Dialog, draw_buttons, draw_frame
from editor.ui.kit.message import MessageDialog, sentence
from editor.ui.kit.progress import draw_bar
from editor.workspace.jobs.job import Job
from editor.workspace.jobs.worker import Task


class WaitDialog(Dialog):
    """Runs the task, then passes its last result to `done`.

    `progress` turns each result on the way into a sentence and the share that is done.
    """

    def __init__(
        self,
        title: str,
        job: Job[Any],
        task: Task,
        done: Callable[[Any], object],
        show: Callable[[Dialog], object],
        progress: Callable[[Any], tuple[str, float]] | None = None,
    ) -> None:
        self._title, self._job, self._task = title, job, task
        self._done, self._show, self._progress = done, show, progress

    def accept(self) -> None:
        pass

    def close(self) -> None:
        super().close()
        self._job.release()

    def update(self, controls: Controls) -> None:
        if self.closed:
            return
        result = self._job.want(self._task.function, *self._task.arguments)
        if not self._job.running:
            error = self._job.error
            self.close()
            if error:
                self._show(MessageDialog("That didn't work", sentence(error)))
            else:
                self._done(result)

    def draw(self, controls: Controls) -> None:
        body, row = draw_frame(controls, self._title, 420, 164)
        painter, seconds, result = controls.painter, self._job.seconds, self._job.value
        track = Rect(body.left, body.bottom - 8, body.width, 6)
        if self._progress and result is not None:
            text, share = self._progress(result)
            draw_bar(controls, "wait", track, share)
        else:
            text = f"Working for {seconds:.0f} s"
            draw_bar(controls, "wait", track, 0)
            left = track.left + round((track.width - 80) * abs(seconds % 2 - 1))
            painter.box(Rect(left, track.top, 80, track.height), controls.theme.accent, radius=3)
        painter.text(
            text, (body.left, body.top + 10), colour=controls.theme.muted, width=body.width
        )
        draw_buttons(controls, row, [("Cancel", self.close)])


def wait_for(
    context: Context,
    title: str,
    done: Callable[[Any], object],
    function: Callable[..., Any],
    *arguments: Any,
    progress: Callable[[Any], tuple[str, float]] | None = None,
) -> None:
    job, show = context.scheduler.new_job(), context.shell.show
    show(WaitDialog(title, job, Task(function, arguments), done, show, progress))
