//! Gives each part the path that a citation of it would have, or the nearest free one.

use jurigraph_document::{Mention, Part, PartKind};
use jurigraph_ontology::{Key, path};
use rustc_hash::FxHashMap;

/// Replaces the source's anchors, in the parts and in the links to them. A link to no part is dropped.
pub fn assign(parts: &mut [Part], links: &mut Vec<Mention>) {
    let mut anchors: FxHashMap<String, usize> = FxHashMap::default();
    let mut uses: FxHashMap<String, usize> = FxHashMap::with_capacity_and_hasher(parts.len(), Default::default());
    let mut unnumbered: FxHashMap<(Option<usize>, PartKind), usize> = FxHashMap::default();
    for index in 0..parts.len() {
        let part = &parts[index];

        let is_cited_alone = !part.kind.is_grouping() && part.kind != PartKind::Item && part.number.is_some();
        let base = if is_cited_alone {
            part.ancestors(parts).find(|&ancestor| !parts[ancestor].kind.is_grouping())
        } else {
            part.parent
        };
        let number = part.number.clone().unwrap_or_else(|| {
            let count = unnumbered.entry((part.parent, part.kind)).or_default();
            *count += 1;
            format!("n{count}")
        });
        let under = |base: Option<usize>| {
            let mut id = base.map(|base| parts[base].id.clone()).unwrap_or_default();
            path::push(&mut id, part.kind.step(), &number);
            id
        };
        let mut id = under(base);
        if uses.contains_key(&id) {
            id = under(part.parent);
        }
        let count = uses.entry(id.clone()).or_default();
        *count += 1;
        let anchor = std::mem::replace(&mut parts[index].id, if *count > 1 { format!("{id}_{count}") } else { id });
        if !anchor.is_empty() && !links.is_empty() {
            anchors.entry(anchor).or_insert(index);
        }
    }
    let this_document = Key::this_document();
    links.retain_mut(|link| {
        let target = &mut link.targets[0];
        target.key != this_document
            || anchors.get(&target.path).map(|&index| target.path.clone_from(&parts[index].id)).is_some()
    });
}
