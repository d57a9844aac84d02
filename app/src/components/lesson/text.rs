//! A lesson's text. It may be a stranger's, so it goes into the page only as text nodes.

use lanescope_viewer::library::markdown::{self, Block, Kind, Piece};
use yew::prelude::*;
use yew::virtual_dom::VTag;

pub fn blocks(blocks: &[Block]) -> Html {
    let is_same_list = |a: &Block, b: &Block| a.kind == b.kind && matches!(a.kind, Kind::Bullet | Kind::Numbered);
    blocks.chunk_by(is_same_list).map(group).collect()
}

/// The items of a list, or else one block.
fn group(blocks: &[Block]) -> Html {
    let text = &blocks[0].text;
    let items = || blocks.iter().map(|item| within("li", inline(&item.text))).collect();
    match blocks[0].kind {
        Kind::Bullet => within("ul", items()),
        Kind::Numbered => within("ol", items()),
        Kind::Code(_) => within("pre", within("code", text.into())),
        Kind::Heading(_) => within("h4", inline(text)),
        Kind::Quote => within("blockquote", inline(text)),
        Kind::Paragraph | Kind::Comment => within("p", inline(text)),
    }
}

pub fn inline(text: &str) -> Html {
    markdown::pieces(text).into_iter().map(piece).collect()
}

fn piece(piece: Piece) -> Html {
    let mut html = Html::from(piece.text);
    for (is_on, tag) in [(piece.is_code, "code"), (piece.is_emphasised, "em"), (piece.is_strong, "strong")] {
        if is_on {
            html = within(tag, html);
        }
    }
    match piece.link {
        Some(address) => html! { <a href={address.to_owned()} target="_blank" rel="noopener noreferrer">{ html }</a> },
        None => html,
    }
}

fn within(tag: &'static str, content: Html) -> Html {
    let mut element = VTag::new(tag);
    element.add_child(content);
    element.into()
}
