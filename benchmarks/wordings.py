"""Answers in ordinary words, put together at random, for make_corpus.py and the parser's tests.

Each function gives what is said as (text, the pause after it in seconds).
"""

from trainer import DECK, encode, explain

HIDING = (
    *("Hide {}", "I'll hide {}", "Keep {}", "I'm keeping {}", "Okay, I'm going to hide {}", "Hold back {}"),
    *("The hidden card is {}", "My secret card is {}", "Let's hide {}", "I'll hold on to {}", "We hide {}"),
    *(
        "{} is hidden",
        "{} stays with me",
        "Right, pocket {}",
        "The one I'm hiding is {}",
        "I would keep {} back",
    ),
)
HIDING_LAST = ("hiding {}", "and I keep {}", "and {} is hidden", "so I'm holding back {}", "and hide {}")
FIRST = (
    *("{}", "show {}", "and show {}", "I lay down {}", "start with {}", "first {}", "{} goes first"),
    *("then I put down {}", "the order is {}", "on the table goes {}", "and I'll lead with {}"),
)
LATER = ("{}", "{}", "{}", "then {}", "next {}", "followed by {}", "and then {}", "after that {}", "now {}")
LAST = ("{}", "and {}", "and finally {}", "then {}", "last of all {}", "and to finish {}")
ASIDES = (
    *("Watch closely", "Lovely", "Nothing up my sleeve", "Let me see", "That's four steps", "Hmm"),
    *("Are you happy with that?", "Thank you very much", "Which one is highest?", "The distance is three"),
)
GUESSES = (
    *("{}", "It's the {}", "I think it's the {}", "Your card is the {}", "That must be the {}"),
    *("You're holding the {}", "The hidden card is the {}", "Is it the {}?", "So, the {}"),
)
NUMBERS = (
    "{}",
    "{} steps",
    "It's {}",
    "I make it {}",
    "That's {} steps",
    "The distance is {}",
    "Um, {} I think",
)
COUNT = ("one", "two", "three", "four", "five", "six")


def in_own_words(hand, hidden, shown, chance):
    by_rank = chance.random() < 0.5

    def name(card):
        alone = sum(other.rank == card.rank for other in hand) == 1
        return f"the {card.rank_name if alone and by_rank else card.name}"

    parts = [
        chance.choice(ways).format(name(card))
        for ways, card in zip((FIRST, LATER, LATER, LAST), shown, strict=True)
    ]
    if chance.random() < 0.2:
        place = chance.randrange(1, 3)
        undo = chance.choice(["oops", "no, wait", "actually", "wait", "sorry, I mean"])
        parts[place] = f"{name(shown[3])}, {undo}, {name(shown[place])}"
    if chance.random() < 0.2:
        parts.append(chance.choice(HIDING_LAST).format(name(hidden)))
    else:
        parts.insert(0, chance.choice(HIDING).format(name(hidden)))
        for _ in range(chance.choice([0, 0, 1, 2])):
            parts.insert(chance.randrange(1, len(parts)), chance.choice(ASIDES))
    if chance.random() < 0.5:
        return [(", ".join(parts) + ".", 0)]
    return [(part + ".", chance.uniform(0.15, 0.5 if part is parts[-2] else 1.2)) for part in parts]


def guessing_aloud(hand, chance):
    """Also gives the four cards that are dealt, and the answer, which is not always right."""
    hidden, shown = chance.choice(encode(hand))
    working = explain(shown)
    if chance.random() < 0.3:
        hidden = chance.choice([card for card in DECK if card not in shown])
    base, steps = working.base, COUNT[working.distance - 1]
    lead_in = chance.choice(
        [
            [],
            [f"The base is the {base.name}.", f"{steps} steps on."],
            [", ".join(card.name for card in shown) + "."],
            [f"{base.name}, and {steps} more."],
            [f"High, low, middle, that's {steps}.", f"Count on from the {base.rank_name}."],
        ]
    )
    pieces = [(text, chance.uniform(0.2, 1.0)) for text in lead_in]
    return shown, [*pieces, (chance.choice(GUESSES).format(hidden.name), 0)], {"hidden": hidden}


def counting_aloud(hand, chance):
    """Likewise, for the `distance` drill."""
    steps, base = chance.randint(1, 6), hand[0]
    suit = [card for card in DECK if card.suit == base.suit] * 2
    passed = suit[base.rank :][:steps]
    said = chance.choice(NUMBERS).format(COUNT[steps - 1])
    texts = chance.choice(
        [
            [said],
            COUNT[:steps],
            [*(card.rank_name for card in passed), f"that's {COUNT[steps - 1]}"],
            [f"From the {base.name} up to the {passed[-1].name}", said],
        ]
    )
    return (base, passed[-1]), [(text, chance.uniform(0.1, 0.9)) for text in texts], steps
