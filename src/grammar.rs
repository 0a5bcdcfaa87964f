//! The English that rolled text needs: a and an, capitals, plurals and numbers.

keywords! {
    /// What `[beast:plural]` does to a slot.
    Form, "form" { Plural = "plural", Title = "title", Capital = "capital", Lower = "lower", Words = "words" }
}

pub(crate) fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters
        .next()
        .into_iter()
        .flat_map(char::to_uppercase)
        .chain(letters)
        .collect()
}

/// "1,200".
pub(crate) fn grouped(number: u64) -> String {
    if number < 1000 {
        number.to_string()
    } else {
        format!("{},{:03}", grouped(number / 1000), number % 1000)
    }
}

/// "+2" or "−10".
pub(crate) fn signed(number: i32) -> String {
    format!("{number:+}").replace('-', "−")
}

fn is_among(word: &str, list: &str) -> bool {
    list.split(' ')
        .any(|listed| listed.eq_ignore_ascii_case(word))
}

pub(crate) fn inflect(text: &str, form: Form) -> String {
    match form {
        Form::Plural => plural(text),
        Form::Title => title(text),
        Form::Capital => capitalised(text),
        Form::Lower => text.to_lowercase(),
        Form::Words => text
            .parse()
            .ok()
            .and_then(number)
            .unwrap_or_else(|| text.into()),
    }
}

fn number(count: usize) -> Option<String> {
    let ones = "no one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen \
        seventeen eighteen nineteen";
    let one = |count| ones.split(' ').nth(count);
    let ten = |count: usize| {
        "twenty thirty forty fifty sixty seventy eighty ninety"
            .split(' ')
            .nth(count / 10 - 2)
    };
    Some(match count {
        ..20 => one(count)?.into(),
        _ if count.is_multiple_of(10) => ten(count)?.into(),
        _ => format!("{}-{}", ten(count)?, one(count % 10)?),
    })
}

pub(crate) fn title(text: &str) -> String {
    const SMALL: &str = "a an and at by de du for from in of on or the to van von with";
    let mut titled = Vec::new();
    let mut words = text.split(' ').peekable();
    while let Some(word) = words.next() {
        let is_small = !titled.is_empty() && words.peek().is_some() && is_among(word, SMALL);
        titled.push(if is_small {
            word.to_lowercase()
        } else {
            capitalised(word)
        });
    }
    titled.join(" ")
}

/// A name as it stands in mid-sentence: "the Old King". A sentence or a title gives it back its capital.
pub(crate) fn within_sentence(name: &str) -> String {
    name.strip_prefix("The ")
        .map_or_else(|| name.into(), |rest| format!("the {rest}"))
}

/// "pot of honey" is "pots of honey".
fn plural(phrase: &str) -> String {
    const ENDINGS: &str = "human:humans shaman:shamans talisman:talismans man:men child:children foot:feet \
        tooth:teeth mongoose:mongooses goose:geese mouse:mice louse:lice person:people wolf:wolves elf:elves \
        alf:alves arf:arves eaf:eaves oaf:oaves thief:thieves knife:knives wife:wives sheep:sheep deer:deer \
        fish:fish chamois:chamois grouse:grouse fungus:fungi cactus:cacti larva:larvae potato:potatoes \
        tomato:tomatoes hero:heroes echo:echoes ch:ches sh:shes s:ses x:xes z:zes \
        ay:ays ey:eys oy:oys uy:uys y:ies";
    let end = [" of ", " with ", " in ", "-in-"]
        .iter()
        .filter_map(|link| phrase.find(link))
        .min();
    let (head, tail) = phrase.split_at(end.unwrap_or(phrase.len()));
    let lower = head.to_ascii_lowercase();
    match ENDINGS
        .split(' ')
        .filter_map(|pair| pair.split_once(':'))
        .find(|(one, _)| lower.ends_with(one))
    {
        _ if lower.rsplit(' ').next() == Some("ox") => format!("{head}en{tail}"),
        Some((one, many)) => {
            // The letters that do not change keep their case.
            let same = one
                .bytes()
                .zip(many.bytes())
                .take_while(|(a, b)| a == b)
                .count();
            format!(
                "{}{}{tail}",
                &head[..head.len() - one.len() + same],
                &many[same..]
            )
        }
        None => format!("{head}s{tail}"),
    }
}

/// Whether a word takes "an". A mark's wording is not known yet.
fn takes_an(word: &str) -> Option<bool> {
    let word = word.trim_start_matches(['"', '\'', '“', '‘', '(']);
    let first = word
        .chars()
        .next()
        .filter(|first| first.is_alphanumeric())?;
    let stem: &str = word.split(|c: char| !c.is_alphanumeric()).next()?;
    let lower = stem.to_lowercase();
    let starts = |list: &str| list.split(' ').any(|start| lower.starts_with(start));
    Some(match first {
        '0'..='9' => {
            let digits = stem.bytes().take_while(u8::is_ascii_digit).count();
            first == '8' || (starts("11 18") && [2, 4].contains(&digits))
        }
        _ if stem.len() == 1 => "aefhilmnorsx".contains(&lower),
        _ if starts("hour heir honest honou honor unin unim unid") => true,
        _ if starts("uni usa use usi usu ute uti uto uri ura uku ubi unan eu ewe once")
            || lower == "one" =>
        {
            false
        }
        _ => lower.starts_with(['a', 'e', 'i', 'o', 'u', 'é', 'æ', 'á', 'ö']),
    })
}

/// Mends an article that ends `before`, to suit the words that come next.
pub(crate) fn agree(before: &mut String, next: &str) {
    let Some(last) = before
        .strip_suffix(' ')
        .and_then(|words| words.rsplit(' ').next())
    else {
        return;
    };
    let is_article = is_among(last, "a an");
    let start = before.len() - last.len();
    if let Some(an) = takes_an(next).filter(|_| is_article) {
        before.replace_range(start.., if an { "n " } else { " " });
    }
}

/// Mends the joins between slots: spaces, articles, and a capital for each sentence after the first.
pub(crate) fn tidy(text: &str) -> String {
    let mut tidied = String::with_capacity(text.len() + 2);
    let mut words = text
        .split([' ', '\n', '\t'])
        .filter(|word| !word.is_empty())
        .peekable();
    let mut before = "";
    while let Some(word) = words.next() {
        let is_stop = matches!(word, "," | "." | ";" | ":" | "!" | "?");
        if !tidied.is_empty() && !is_stop {
            tidied.push(' ');
        }
        let opens = ends_sentence(before);
        let bare = word.trim_start_matches(['"', '“', '(']);
        // A capital A in mid-sentence is a letter.
        let is_article = matches!(bare, "a" | "an")
            || (matches!(bare, "A" | "An") && (opens || before.is_empty()));
        let an = words
            .peek()
            .filter(|_| is_article)
            .and_then(|next| takes_an(next));
        let kept = if an.is_some() {
            &word[..=word.len() - bare.len()]
        } else {
            word
        };
        if opens {
            tidied += &capitalised(kept);
        } else {
            tidied += kept;
        }
        if an == Some(true) {
            tidied.push('n');
        }
        before = word;
    }
    tidied
}

/// Whether a sentence ends with this word, which is not an initial or an abbreviation.
pub(crate) fn ends_sentence(word: &str) -> bool {
    let stem = word
        .trim_end_matches(['"', '”', '\'', '’', ')'])
        .strip_suffix('.')
        .or_else(|| word.strip_suffix(['!', '?']));
    let is_initial = |stem: &str| stem.len() == 1 && stem.starts_with(char::is_uppercase);
    stem.is_some_and(|stem| {
        !stem.contains('.') && !is_initial(stem) && !is_among(stem, "mr mrs dr st etc vs")
    })
}

/// Starts with a capital and ends with a stop.
pub(crate) fn sentence(text: &str) -> String {
    let stop = if text.ends_with(|c: char| c.is_alphanumeric() || c == '}') {
        "."
    } else {
        ""
    };
    capitalised(text) + stop
}

/// The sentences of a text, each with the space after it.
pub fn sentences(text: &str) -> Vec<&str> {
    let mut found = Vec::new();
    let mut start = 0;
    let mut end = 0;
    for word in text.split_inclusive(' ') {
        end += word.len();
        if ends_sentence(word.trim_end()) || end == text.len() {
            found.push(&text[std::mem::replace(&mut start, end)..end]);
        }
    }
    found
}

/// A sentence without its names and numbers.
pub(crate) fn skeleton(sentence: &str) -> String {
    let is_fixed = |(at, word): &(usize, &str)| {
        !word.contains(|c: char| c.is_ascii_digit() || (*at > 0 && c.is_uppercase()))
    };
    sentence
        .split_whitespace()
        .enumerate()
        .filter(is_fixed)
        .map(|(_, word)| word)
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn joins_are_mended() {
        let rough = "A  owl , an unicorn and a hour. a 18-rung ladder, e.g. plan A again, a {8 m} drop, a X";
        let mended = "An owl, a unicorn and an hour. An 18-rung ladder, e.g. plan A again, a {8 m} drop, an X";
        assert_eq!(tidy(rough), mended);
        assert_eq!(
            tidy("an usable, an utility, a usher, a utter"),
            "a usable, a utility, an usher, an utter"
        );
        let mut before = String::from("over a ");
        agree(&mut before, "8 m");
        assert_eq!(before, "over an ");
    }

    #[test]
    fn plurals_titles_and_numbers() {
        let nouns = [
            "Wolf",
            "pot of honey",
            "musk ox",
            "box",
            "harpy",
            "day",
            "Goose",
            "watchman",
            "roof",
        ];
        assert_eq!(
            nouns.map(plural).join(","),
            "Wolves,pots of honey,musk oxen,boxes,harpies,days,Geese,watchmen,roofs"
        );
        assert_eq!(title("the way of The goat"), "The Way of the Goat");
        assert_eq!(
            ["7", "40", "42", "400"].map(|n| inflect(n, Form::Words)),
            ["seven", "forty", "forty-two", "400"]
        );
    }
}
