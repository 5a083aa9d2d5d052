//! Turns the state into rows and places, without painting anything.
//!
//! `view` paints what is composed here. `update` measures the same: whether the card fits, how far
//! a dialog scrolls, how many lines a page has. So neither has to know the other.

pub mod actions;
pub mod bars;
pub mod card;
pub mod documents;
pub mod geometry;
mod help;
pub mod history;
pub mod margin;

pub mod panel;
pub mod pieces;
pub mod preview;
pub mod reading;
