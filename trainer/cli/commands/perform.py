from trainer.cli.methods import MethodName, choose_method
from trainer.cli.options import Audio, Device, Json, Keys, Model, Mute, Voice, with_convention
from trainer.core.convention import Convention


@with_convention
def command(
    convention: Convention,
    convention_flags: dict[str, str],
    method_name: MethodName = None,
    voice: Voice = False,
    keys: Keys = False,
    mute: Mute = False,
    audio: Audio = None,
    device: Device = None,
    model: Model = None,
    json: Json = False,
) -> None:
    """Be your partner: name the shown cards, say "Computer, please reveal", and hear the hidden one.

    To take back a card, say "Computer, scratch that". To clear the table, say "Computer, new trick".
    To end, say "Computer, good night". When typing, press Enter again to reveal.

    Example: trainer perform
    """
    from trainer.cli.practice import perform
    from trainer.session import Devices

    method, convention = choose_method(method_name, convention, convention_flags)
    devices = Devices(voice, keys, mute, audio=audio, device=device, model=model)
    perform(method, convention, convention_flags, devices, json)
