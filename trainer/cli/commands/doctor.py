import typer

from trainer.cli.options import Device, Model, Mute
from trainer.cli.settings import load_settings


def command(device: Device = None, model: Model = None, mute: Mute = False) -> None:
    """Check the speech models, microphone and speaker, and say what to change.

    Example: trainer doctor --device headset
    """
    from trainer.cli.checkup import check_everything

    if not check_everything(device or load_settings().get("device"), model, mute):
        raise typer.Exit(1)
