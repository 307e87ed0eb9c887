from trainer.cli.options import Audio, Device, Json, Keys, Model, Mute, Voice, with_convention
from trainer.core.convention import Convention


@with_convention
def command(
    convention: Convention,
    convention_flags: dict[str, str],
    voice: Voice = False,
    keys: Keys = False,
    mute: Mute = False,
    audio: Audio = None,
    device: Device = None,
    model: Model = None,
    json: Json = False,
) -> None:
    """Be your partner: name four cards, say "Computer, please reveal", and hear the fifth.

    To take back a card, say "Computer, scratch that". To clear the table, say "Computer, new trick".
    To end, say "Computer, good night". When typing, press Enter again to reveal.

    Example: trainer perform
    """
    from trainer.cli.first_run import ask_suit_order
    from trainer.cli.kit import Wishes, open_channel
    from trainer.cli.signals import orderly_ending
    from trainer.cli.stages import JsonStage, PlainStage, best_stage
    from trainer.drills.performance import Performance

    if not (json or audio):
        convention = ask_suit_order(convention, convention_flags)
    wishes = Wishes(voice, keys, mute, audio=audio, device=device, model=model, json=json)
    plain = JsonStage() if json else PlainStage()
    with orderly_ending(), open_channel(wishes, plain) as channel, best_stage(plain, channel) as stage:
        channel.screen = stage
        for _ in range(wishes.recordings or 1):
            Performance(channel, stage, convention).run()
