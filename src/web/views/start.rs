//! The page for a folder with no campaign in it.

use maud::{Markup, html};

use super::brand;
use super::controls::{field, notice};
use crate::campaign::Campaign;
use crate::rules::Game;

pub fn page(campaign: &Campaign) -> Markup {
    let path = std::path::absolute(campaign.path()).unwrap_or_else(|_| campaign.path().to_owned());
    html! {
        header { h1 { (brand()) } p { "One short entry a hit. Every consequence automatic and explained. Anything undone." } }
        form {
            (field("Name your campaign, if you like", "name").example("The Ogre Bridge"))
            div.games {
                @for &game in Game::ALL {
                    @let (rule, about) = pitch(game);
                    section {
                        small { (game.title()) }
                        h2 { (rule) }
                        p { (about) }
                        button.primary data-game=(game) data-action="new" type="button" { "New " (game.title()) " campaign" }
                        button data-game=(game) data-action="demo" type="button" { "Try a demo fight" }
                    }
                }
            }
            (notice())
        }
        footer { "Every change is saved at once, in " code { (path.display()) } ". " a href="rules.html" target="rules" { "Read the rules" } }
    }
}

fn pitch(game: Game) -> (&'static str, &'static str) {
    match game {
        Game::Adnd => (
            "Bleeding wounds",
            "A hit of 11 or more bleeds every round, until it is bound or healed. Heavy blows also stun, unless you turn that off.",
        ),
        Game::Fourth => {
            ("Lasting wounds", "A critical hit can lock a healing surge, and only quiet days free it.")
        }
    }
}
