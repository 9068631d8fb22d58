//! The words in text that was copied from a web page, or written in Foundry's editor.

use std::borrow::Cow;

const BREAKS: [&str; 12] = ["br", "p", "div", "li", "tr", "hr", "h1", "h2", "h3", "h4", "h5", "h6"];
const STYLES: [&str; 19] = [
    "a", "b", "i", "u", "em", "strong", "span", "nobr", "sup", "sub", "ul", "ol", "table", "tbody", "thead",
    "td", "th", "img", "section",
];
/// Those of HTML's names that monster books need and XML lacks.
const ENTITIES: [(&str, &str); 12] = [
    ("nbsp", " "),
    ("times", "×"),
    ("ndash", "–"),
    ("mdash", "—"),
    ("minus", "−"),
    ("lsquo", "‘"),
    ("rsquo", "’"),
    ("ldquo", "“"),
    ("rdquo", "”"),
    ("frac12", "½"),
    ("frac14", "¼"),
    ("hellip", "…"),
];
/// In a tag or a link. It keeps the search for its end short.
const LONGEST: usize = 400;

/// Formatting goes, and anything else between angle brackets stays as the text that it is.
pub(super) fn plain(text: &str) -> Cow<'_, str> {
    const OPENERS: [char; 4] = ['<', '&', '@', '['];
    if !text.contains(OPENERS) {
        return text.into();
    }
    let (mut words, mut rest) = (String::new(), text);
    while let Some(start) = rest.find(OPENERS) {
        words += &rest[..start];
        rest = &rest[start..];
        let near = &rest[..rest.floor_char_boundary(LONGEST)];
        let (shown, length) =
            tag(near).or_else(|| entity(near)).or_else(|| link(near)).unwrap_or((rest[..1].into(), 1));
        words += &shown;
        rest = &rest[length..];
    }
    (words + rest).trim().to_owned().into()
}

/// What to show, in place of how many bytes.
type Replacement<'a> = Option<(Cow<'a, str>, usize)>;

fn tag(text: &str) -> Replacement<'_> {
    let (inside, _) = text.strip_prefix('<')?.split_once('>')?;
    let name = inside.trim_start_matches('/').split([' ', '/']).next()?.to_ascii_lowercase();
    let shown = match name.as_str() {
        "td" | "th" => " ",
        name if BREAKS.contains(&name) => "\n",
        name if STYLES.contains(&name) => "",
        _ => return None,
    };
    Some((shown.into(), inside.len() + 2))
}

fn entity(text: &str) -> Replacement<'_> {
    let (name, _) = text.strip_prefix('&')?.split_once(';')?;
    let length = name.len() + 2;
    match ENTITIES.iter().find(|(known, _)| *known == name) {
        Some(&(_, shown)) => Some((shown.into(), length)),
        None => Some((quick_xml::escape::unescape(&text[..length]).ok()?, length)),
    }
}

/// Foundry's `@UUID[…]{Sleep}` and `[[/roll 1d6]]`.
fn link(text: &str) -> Replacement<'_> {
    if let Some(roll) = text.strip_prefix("[[") {
        let (roll, _) = roll.split_once("]]")?;
        let dice =
            roll.strip_prefix('/').and_then(|roll| roll.split_once(' ')).map_or(roll, |(_, dice)| dice);
        return Some((dice.split('#').next()?.into(), roll.len() + 4));
    }
    let (target, after) =
        text.strip_prefix('@')?.split_once("]{").filter(|(target, _)| !target.contains(['@', ']']))?;
    let (label, _) = after.split_once('}')?;
    Some((label.into(), target.len() + label.len() + 4))
}

#[cfg(test)]
mod tests {
    #[test]
    fn formatting_goes_and_other_text_stays() {
        for (text, words) in [
            ("<p><b>Hit:</b> 1-6 &times;4</p>", "Hit: 1-6 ×4"),
            ("2 HD: 65<br>3 HD: 120", "2 HD: 65\n3 HD: 120"),
            ("Casts @UUID[Item.x]{Sleep} for [[/r 1d6#hours]] hours", "Casts Sleep for 1d6 hours"),
            ("AD&D; hp < 5 [12] <script> &#189;", "AD&D; hp < 5 [12] <script> ½"),
        ] {
            assert_eq!(super::plain(text), words);
        }
    }
}
