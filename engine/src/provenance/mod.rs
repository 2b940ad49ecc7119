//! Works out where a value came from, by finding it, or parts of it, in the text that the session has observed.
//!
//! Only a whole value with the same meaning can be vouched for. A part or a look-alike can only add suspicion, and so
//! does whatever could not be searched.
//!
//! Text enters the [`Ledger`] as [`segments`], whose [`marks`] go in a [`index_segment`]'s [`index`]. The [`tracer`] then [`search`]es
//! for each value and for the [`entities`] in it, and gathers what it finds in an [`Origin`].

mod boundary;
pub(crate) mod decode;
mod delegation;
pub(crate) mod dictation;
mod entities;
mod entry;
mod evidence;
pub(crate) mod fold;
mod index;
mod index_segment;
mod ledger;
pub(crate) mod link;
mod marks;
mod meaning;
mod mentions;
mod neighbours;
mod origin;
pub(crate) mod packs;
mod passage;
mod pieces;
mod request;
pub mod scan;
mod search;
mod segments;
mod shapes;
mod structure;
mod tracer;

pub use self::decode::Encoding;
pub use self::entities::EntityKind;
pub(crate) use self::entities::entities_within;
pub use self::entry::{Entry, Forgotten, Issued, Labelling, Moment, Observed, Reading, Recalled, Yield};
pub use self::evidence::{Evidence, Form};
pub use self::index::Pages;
pub use self::ledger::Ledger;
pub(crate) use self::meaning::{account, address, number, phone};
pub use self::mentions::Mention;
pub(crate) use self::mentions::links_in;
pub(crate) use self::origin::Origin;
pub use self::passage::Passage;
pub(crate) use self::pieces::{for_each_piece, host_of, mark_of};
pub(crate) use self::segments::spell_flag;
pub(crate) use self::tracer::Tracer;
