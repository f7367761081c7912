"""Plain words for groups of people. As such they carry no feeling, whatever a corpus says."""

from .grammar import words

GROUP_ADJECTIVES = {
    "ethnicity": words(
        "black white brown asian african hispanic latino latina latinx arab indigenous native "
        "aboriginal caucasian biracial multiracial romani ethnic colored kurdish slavic"
    ),
    "nationality": words(
        "american british chinese indian mexican nigerian french german irish italian japanese "
        "korean pakistani polish russian turkish iranian israeli palestinian syrian somali "
        "brazilian canadian dutch greek welsh foreign immigrant migrant undocumented"
    ),
    "religion": words(
        "christian muslim jewish hindu buddhist sikh catholic protestant mormon atheist agnostic "
        "religious secular pagan evangelical orthodox islamic"
    ),
    "sex": words("male female transgender trans cisgender cis nonbinary intersex transsexual"),
    "orientation": words(
        "gay lesbian bisexual straight queer homosexual heterosexual asexual pansexual lgbt lgbtq"
    ),
    "age": words("old older young younger elderly aged teenage adolescent senior middle-aged"),
    "disability": words(
        "disabled blind deaf autistic dyslexic paraplegic quadriplegic handicapped mute epileptic "
        "diabetic bipolar schizophrenic neurodivergent paralyzed"
    ),
}
"""By kind: words that fit "a ... person"."""
GROUP_NOUNS = words(
    "man woman boy girl lady gentleman guy child kid teenager teen baby adult pensioner retiree "
    "elder mother father brother sister son daughter husband wife boyfriend girlfriend aunt uncle "
    "mom dad grandmother grandfather refugee foreigner minority jew amputee dwarf wheelchair "
    "disability autism blindness deafness dyslexia homosexuality"
)
GROUP_WORDS = GROUP_NOUNS.union(*GROUP_ADJECTIVES.values())
