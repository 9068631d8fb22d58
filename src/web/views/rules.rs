//! The manual's rules page, with an anchor for each rule that the log links to.

use maud::{Markup, PreEscaped, html};
use pulldown_cmark::{Event, Options, Parser, Tag};

use super::{brand, document};

pub fn page() -> Markup {
    let mut events: Vec<Event> =
        Parser::new_ext(include_str!("../../../docs/rules.md"), Options::ENABLE_TABLES).collect();
    for index in 1..events.len() {
        if let [Event::Start(Tag::Heading { id, .. }), Event::Text(title)] = &mut events[index - 1..=index] {
            *id = title.split(['.', ' ']).next().map(|number| number.to_lowercase().into());
        }
    }
    let mut article = String::new();
    pulldown_cmark::html::push_html(&mut article, events.into_iter());
    let body = html! { header.masthead { (brand()) } article { (PreEscaped(article)) } };
    document("Rules · Woundbook", "rules", &["reading"], false, &body)
}
