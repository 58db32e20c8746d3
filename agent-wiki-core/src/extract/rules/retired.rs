//! A note or a heading that says of itself that it is superseded holds nothing current.

use crate::extract::reading::fields::Field;
use crate::extract::reading::status;
use crate::extract::reading::title::Title;
use crate::model::{Inline, Kind, Status};
use crate::note::{Block, BlockKind, Note};
use crate::vocabulary::{Class, Vocabulary};

/// By its `status` property, or by a Status line right below its title.
pub(crate) fn is_retired(note: &Note, vocabulary: &Vocabulary) -> bool {
    const NEAR_THE_TOP: usize = 3;
    let below_title = note.blocks().skip(note.title_block.map_or(0, |id| id as usize + 1));
    let is_plain = |it: &Block<'_>| matches!(it.kind(), BlockKind::Paragraph | BlockKind::Quote);
    let top = below_title.take(NEAR_THE_TOP).take_while(is_plain);
    // Further down, a Status line may belong to the entry before it.
    let fields =
        top.filter(|it| !it.text().is_empty()).map_while(|it| Field::opening(it, vocabulary));
    let lines = fields.filter(|it| it.class.has(Class::STATUS)).map(Field::value);
    let mut values = note.property("status").iter().map(|it| Inline::plain(it)).chain(lines);
    values.any(|it| status::of_value(it, Kind::Decision, vocabulary) == Some(Status::Superseded))
}

/// `~~Architecture~~`, `[DEPRECATED] Rules`, `Architecture (old, superseded)`.
pub(super) fn is_marked(title: &Title<'_>, vocabulary: &Vocabulary) -> bool {
    let text = title.whole;
    let last_remark = text.as_str().strip_suffix(')').and_then(|it| it.rsplit(['(', ',']).next());
    let texts = [Some(text), last_remark.map(Inline::plain)].into_iter().flatten();
    texts
        .map(|it| status::of_marks(it, Kind::Decision, vocabulary))
        .any(|it| it == Some(Status::Superseded))
}
