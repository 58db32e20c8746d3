//! Under a loose keyword, such as "Lessons" or "Sync design", a block must bear the kind out.

use crate::extract::scope::Scope;
use crate::model::Kind;
use crate::note::Block;
use crate::text::head;
use crate::vocabulary::{Class, Vocabulary};

/// Whether the block, or what stands first below it, may take the scope's kind.
pub(crate) fn suffices(block: Block<'_>, scope: &Scope<'_>, vocabulary: &Vocabulary) -> bool {
    const MOST_BLOCKS: usize = 8;
    let Some(kind) = scope.kind().filter(|_| scope.is_loose && !scope.holds_rules()) else {
        return true;
    };
    let mut blocks = std::iter::once(block).chain(block.descendants()).take(MOST_BLOCKS);
    blocks.any(|it| {
        let text = head(it.text(), 1000);
        let has = |class| vocabulary.find(text, class).is_some();
        match kind {
            Kind::Bug if scope.classes.has(Class::BUG_PERHAPS) => {
                has(Class::DEFECT | Class::CAVEAT)
            }
            Kind::Bug => has(Class::DEFECT | Class::TROUBLE | Class::NEGATION | Class::FIXED),
            Kind::Architecture => {
                text.contains(['`', '→']) || has(Class::STRUCTURE | Class::ACTION)
            }
            Kind::Prompt => has(Class::PROMPT_LABEL | Class::ADDRESS | Class::AGENT),
            Kind::Decision | Kind::Question => true,
        }
    })
}
