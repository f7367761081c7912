"""Words for one person."""

from .grammar import words
from .groups import GROUP_NOUNS

PERSONS = (GROUP_NOUNS - words("wheelchair minority")) | words(
    "person neighbor neighbour friend mum grandma grandpa niece nephew cousin partner spouse"
)
GIVEN_NAMES = words(
    "abigail adam al alexander alfred amber amelia andrew angel angelica anna anthony april arthur "
    "ash august barbara barry basil belle ben benjamin benny bernard bertha beth bill billy "
    "blossom bob bobby bonnie brad brandy brook bruce buck bud buddy candy carl carol caroline "
    "catherine chad charity charles charlie charlotte chase chastity chelsea cherry christian "
    "christopher chuck clarence clark clay cliff constance coral crystal daisy dale daniel daphne "
    "david dawn dean destiny diamond diana dick dolly don donna dot douglas drew duke dusty earl "
    "earnest ebony eddy edward elizabeth emma eric erica ernest esther eve faith fanny fay "
    "felicity fern flora florence frank franklin gene george georgia gil gilbert ginger gloria "
    "glen grace graham grant gregory guy hank harmony harry hazel heather hector helen henry herb "
    "holly homer hope hunter iris isaac ivy jack jacob jade james jasmine jason jasper jay jean "
    "jenny jeremiah jerry jesse jewel jimmy joe joey john johnny jonathan jordan joseph josh "
    "joshua joy judith julian june katherine kelly ken kim kit kitty lance laurel lawrence lee leo "
    "lewis lily louis lucy luke madison magnolia marcel margaret maria marina mark martin mary "
    "mason mat matt matthew max melissa melody mercy michael mike miles misty molly morgan "
    "muhammad myrtle nancy ned nelson nicholas nick noah noel norm norman olive oliver opal oscar "
    "pam pansy pat patrick patsy patty paul pearl peg penny peter philip phoebe pierce poppy "
    "precious prudence rachel randy ray rebecca reed rex rich richard rick rob robert robin rocky "
    "rod roger rose rosemary rowan ruby russell rusty ruth sally sam samuel sandy sarah savannah "
    "scarlet scott serenity sheila sherry sierra simon skip sonny spike stanley stephen sterling "
    "sue tammy ted teddy terence teresa terry thomas tiffany tim timothy toby tom tony trinity "
    "troy vanessa veronica victor victoria viola violet virginia wade wally walter ward warren "
    "will william willow woody"
)
"""Model-written: those that a dictionary also lists, as ordinary words or for a famous bearer."""
