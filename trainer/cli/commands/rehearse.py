from trainer.cli.options import Count, Device, Json, Keys, Model, Mute, Sessions, Voice, with_convention
from trainer.core.convention import Convention


@with_convention
def command(
    convention: Convention,
    convention_flags: dict[str, str],
    voice: Voice = False,
    keys: Keys = False,
    mute: Mute = False,
    count: Count = None,
    device: Device = None,
    model: Model = None,
    sessions: Sessions = None,
    json: Json = False,
) -> None:
    """Practise with your own deck: deal five, say "go", then name the hidden card and the four.

    Example: trainer rehearse --count 5
    """
    from trainer.cli.practice import practise
    from trainer.drills.catalog import rehearsal
    from trainer.files.folders import sessions_folder
    from trainer.session import Devices, Plan

    plan = Plan(
        rehearsal(), convention, sessions_folder(sessions), convention_flags, prompt="real-cards", count=count
    )
    practise(plan, Devices(voice, keys, mute, device=device, model=model), json)
