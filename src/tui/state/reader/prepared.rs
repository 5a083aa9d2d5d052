//! A new version of a long document is laid out where it is read, so that no key waits for it.

use super::{Content, Reader};
use crate::{
    model::TextDigest,
    present::document::{Layout, Room},
    project::OpenedRun,
};

/// In bytes. A shorter document is laid out in the time of one frame.
const LONG: usize = 50_000;

#[derive(Clone, PartialEq, Eq)]
pub struct PageWish {
    path: String,
    is_raw: bool,
    room: Room,
    /// That of the text which is laid out already.
    shown: Option<TextDigest>,
}

pub struct Prepared {
    wish: PageWish,
    digest: TextDigest,
    layout: Layout,
}

impl PageWish {
    pub fn prepare(self, run: &OpenedRun) -> Option<Prepared> {
        let digest = run
            .sources
            .text_digest(&self.path)
            .filter(|digest| Some(*digest) != self.shown.as_ref())?
            .clone();
        let text = run.text(&self.path).filter(|text| text.len() > LONG)?;
        let lay_out = if self.is_raw {
            Layout::raw
        } else {
            Layout::rendered
        };
        let layout = lay_out(&self.path, &text, self.room);
        Some(Prepared {
            wish: self,
            digest,
            layout,
        })
    }
}

impl Reader {
    pub fn page_wish(&self) -> Option<PageWish> {
        let Content::Document(path) = &self.content else {
            return None;
        };
        Some(PageWish {
            path: path.clone(),
            is_raw: self.raw,
            room: self.room(self.page.width),
            shown: self.shown_digest.clone(),
        })
    }

    /// The layout that has come with the last reading, if it is still the one that is needed.
    pub fn take_prepared(&mut self, run: &OpenedRun, room: Room) -> Option<Layout> {
        let Prepared {
            wish,
            digest,
            layout,
        } = self.prepared.take()?;
        let is_same_text = self.content == Content::Document(wish.path.clone())
            && run.sources.text_digest(&wish.path) == Some(&digest);
        (is_same_text && wish.is_raw == self.raw && wish.room == room && !layout.lines.is_empty())
            .then_some(layout)
    }
}
