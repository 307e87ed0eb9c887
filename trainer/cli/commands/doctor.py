import typer

from trainer.cli.options import Device, Model, Mute


def command(device: Device = None, model: Model = None, mute: Mute = False) -> None:
    """Check the speech models, microphone and speaker, and say what to change.

    Example: trainer doctor --device headset
    """
    from trainer.cli.checkup import Checkup

    if not Checkup(mute).run(device, model):
        raise typer.Exit(1)
