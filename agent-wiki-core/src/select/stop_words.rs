//! The words of a question that say little or nothing about its subject.

const ENGLISH: &str = "a about actually am an and any anyone anything are aren as at be been being \
    but by can cannot could d did didn do does doesn doing don ever for from had has have having \
    he her here him his how i if in into is isn it its just ll m me might my of on or our ours \
    rather re really s shall she should shouldn so some something somewhere such t than that the \
    their them then there these they this those to us ve was wasn we were what when where whether \
    which while who whom whose why will with won would you your";

const OTHER_LANGUAGES: &[&str] = &[
    "a al como con cual cuando de del desde donde el ella en es esta este esto hay la las le lo \
     los o para por porque puede puedo que quien se ser si son su sus un una y",
    "a au aux avec c ce ces cette comment d dans de des du elle en est et faut il j je l la le \
     les n ne nous on ou pas peut pour pourquoi qu quand que quel quelle quels qui s se sont sur \
     un une",
    "auf das dem den der die ein eine einen es fur ich im in ist kann mit nicht oder sind und von \
     wann warum was welche welcher werden wie wir wird wo zu",
    "a ao as com como da de do dos e em na no o onde os para por posso qual quando que quem um uma",
    "a che chi come con cosa della di dove e il in la le per perche quale si un una",
    "в где для и из как какой когда ли мы на не по почему с что это я",
];

/// Words that are common in questions, but now and then their subject.
const WEAK: &str = "able after again all allow allowed already also another anywhere back before \
    come currently each every exactly fine get gets go goes going got happen happens instead know \
    let like made make makes many more most much need needed needs no not now ok okay one only \
    other out over own possible project put right same still supposed sure take thing things up \
    use used uses using want way work works yet";

/// Chinese and Japanese particles, pronouns and question words.
const CJK_FUNCTION_CHARACTERS: &str = "的了吗呢吧啊么什怎是在和与或我你他它们这那哪个把被为何의는은를을\
    のはがをにでともへかなぜですまたどうしてい";

/// The stop words of the language in which the folded `words` seem to be written.
pub(super) fn for_language_of(words: &[&str]) -> &'static str {
    let count = |list: &str| words.iter().filter(|word| is_in(list, word)).count();
    // One word proves nothing: `os`, `die` and `com` are also a programmer's words.
    let best = OTHER_LANGUAGES.iter().max_by_key(|list| count(list));
    best.filter(|list| count(list) > count(ENGLISH).max(1)).map_or(ENGLISH, |list| list)
}

pub(super) fn is_weak(word: &str) -> bool {
    is_in(WEAK, word)
}

pub(super) fn is_function_character(piece: &str) -> bool {
    CJK_FUNCTION_CHARACTERS.contains(piece)
}

/// `list` has a space between its words.
pub(super) fn is_in(list: &str, word: &str) -> bool {
    list.split(' ').any(|listed| listed == word)
}
