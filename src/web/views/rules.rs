//! The manual's rules page, with a list of contents and an anchor for each rule that the log links to.

use maud::{Markup, PreEscaped, html};
use pulldown_cmark::{Event, HeadingLevel, Options, Parser, Tag};

use super::{brand, document};

/// It holds the usual figures. Its script puts the campaign's own in their place.
pub fn page() -> Markup {
    let mut events: Vec<Event> =
        Parser::new_ext(include_str!("../../../docs/rules.md"), Options::ENABLE_TABLES).collect();
    let mut contents = Vec::new();
    for index in 1..events.len() {
        if let [Event::Start(Tag::Heading { id, level, .. }), Event::Text(title)] =
            &mut events[index - 1..=index]
        {
            let anchor = title.split(['.', ' ']).next().unwrap_or_default().to_lowercase();
            if *level != HeadingLevel::H1 {
                contents.push(html! { a.part[*level == HeadingLevel::H2] href={"#" (anchor)} { (title) } });
            }
            *id = Some(anchor.into());
        }
    }
    let mut article = String::new();
    pulldown_cmark::html::push_html(&mut article, events.into_iter());
    let body = html! {
        header.masthead { (brand()) small #whose { "With the usual figures" } }
        div.book {
            nav aria-label="Contents" { @for link in contents { (link) } }
            article { (PreEscaped(article)) }
        }
    };
    document("Rules · Woundbook", "rules", &["reading"], true, &body)
}
