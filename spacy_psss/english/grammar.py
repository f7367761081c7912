"""The closed word classes of English that sense choice and the context rules look for."""


def words(text: str) -> frozenset[str]:
    """Split at white space; an underscore joins the words of a phrase."""
    return frozenset(word.replace("_", " ") for word in text.split())


# Stand-ins for whole kinds of token. The tokenizer never yields these spellings.
EDGE, UNKNOWN, NUMBER, INSIDE_PHRASE = "< edge", "< word", "< number", "< inside"
SYMBOL, SPACE, LINE_BREAK = "< symbol", "< space", "< line"
UNLISTED = frozenset({UNKNOWN, SYMBOL})
"""These can have values of their own: slang, derived words, emoji."""
STAND_INS = UNLISTED | {EDGE, NUMBER, INSIDE_PHRASE, SPACE, LINE_BREAK}

SENTENCE_ENDS = words(". ! ? ...") | {EDGE, LINE_BREAK}
OPENERS = words("\" ' ( [ : * - --")
PAUSES = words(", ; : ( ) [ ] --")
PUNCTUATION = SENTENCE_ENDS | OPENERS | PAUSES | words("/ &")

DETERMINERS = words(
    "a an the this that these those my your his her its our their some any each every another "
    "what which whatever same"
)
SUBJECTS = words("i we he she they")
PRONOUNS = SUBJECTS | words(
    "you u it me us him them myself yourself himself herself itself ourselves yourselves "
    "themselves yours hers ours theirs who whom whose whoever someone somebody something anyone "
    "anybody anything everyone everybody everything one"
)
PREPOSITIONS = words(
    "about above across after against along among amongst around as at before behind below "
    "beneath beside besides between beyond by during except for from in inside into of off on "
    "onto out outside over per since than through throughout to toward towards under unlike "
    "until up upon versus via vs with within"
)
LOWER_CASE_IN_TITLES = words("a an the and but or of in on at to for with by 's n't")
BE = words("be am is are was were been being 's 're 'm s re m ai")
HAVE = words("have has had having 've ve")
MODALS = words("could would should shall ought ca wo sha 'll ll 'd d")
AUXILIARIES = BE | HAVE | MODALS | words("do does did doing")

CONTRASTS = words("but however nevertheless nonetheless")
CONCESSIONS = words("although though despite albeit whereas")
CLAUSE_OPENERS = (
    CONTRASTS
    | CONCESSIONS
    | words(
        "and & because cause cuz since unless until while when whenever where who which if except "
        "yet then than instead how why"
    )
)

CONTRACTED_NEGATORS = frozenset(
    stem + ending
    for stem in words(
        "ai are ca could did does do had has have is must need should was were wo would"
    ) | {""}
    for ending in ("n't", "nt")
) | {"cannot"}  # fmt: skip
NEGATORS = CONTRACTED_NEGATORS | words(
    "not no never none nothing nobody nowhere neither nor without hardly barely scarcely rarely "
    "seldom"
)
# Verbs that pass their negation on to the clause that they introduce.
OPINION_VERBS = words(
    "think thinks thought believe believed feel feels felt find found seem seems seemed say said "
    "suppose imagine call consider considered expect expected guess reckon sure"
)
# After a negator, these words make it no negation: "not only", "no doubt", "can't wait".
NEGATION_CANCELLERS = words("only just merely doubt wonder matter question wait but short")
CANNOT_CANCELLERS = words("help stop resist beat deny")
COMPARATIVES = words("better happier prouder nicer easier lovelier worse more enough")

DEGREES = {
    **dict.fromkeys(
        words(
            "absolutely amazingly awfully completely deeply dreadfully entirely exceedingly "
            "exceptionally extraordinarily extremely frightfully horribly hugely immensely "
            "incredibly insanely intensely outrageously perfectly profoundly remarkably "
            "ridiculously stunningly supremely terribly thoroughly totally tremendously "
            "unbelievably utterly wildly damn damned bloody fucking freaking friggin hella super"
        ),
        1.6,
    ),
    **dict.fromkeys(
        words(
            "very really so such too truly highly greatly most especially particularly seriously "
            "definitely genuinely simply downright real much far way mighty"
        ),
        1.35,
    ),
    **dict.fromkeys(words("quite more"), 1.1),
    **dict.fromkeys(words("pretty rather fairly reasonably mostly almost"), 0.85),
    **dict.fromkeys(
        words(
            "slightly somewhat mildly moderately marginally partly partially vaguely faintly "
            "kinda sorta kind_of sort_of a_bit a_little a_tad bit tad"
        ),
        0.6,
    ),
}
# These deny the word right after them: "less fun", "the least helpful".
DIMINISHERS = words("less least")
# Two words that negate together: "far from perfect", "fails to impress".
NEGATING_PAIRS = {
    **dict.fromkeys(words("lack lacks lacking lacked devoid instead"), "of"),
    **dict.fromkeys(words("fail fails failed failing unable"), "to"),
    "far": "from",
    "anything": "but",
}
STOPPINGS = words("stops stopped quit quits ceased")
# What follows these was wished for or imagined, and so says little of what is.
WISHES = words(
    "if wish wished wishing hoped hoping wanted expecting expected supposed tries tried trying"
)
COUNTERFACTUALS = words("could would should might 'd")

UNITS = words(
    "pm a.m. p.m. hr hrs min mins sec secs ft yd mi cm mm km kg mg lb lbs oz ml kb mb gb tb mph"
)

NEVER_SCORED = (
    (STAND_INS - UNLISTED) | PUNCTUATION | DETERMINERS | PRONOUNS | PREPOSITIONS | AUXILIARIES
    | CLAUSE_OPENERS | NEGATORS | DIMINISHERS | UNITS
    | words(
        "or either both all there here very so such too more most much many few quite rather "
        "also just only even other others whether can will may must might im ive oh"
    )
)  # fmt: skip
# Function words in some sentences and scored in others: "smells like rain", "I like it".
SOMETIMES_FUNCTIONAL = words("like well down near past round opposite plus mine please worth")

KNOWN_TO_RULES = (
    NEVER_SCORED | OPINION_VERBS | NEGATION_CANCELLERS | CANNOT_CANCELLERS | COMPARATIVES
    | DEGREES.keys() | NEGATING_PAIRS.keys() | WISHES | COUNTERFACTUALS | UNLISTED
)  # fmt: skip
