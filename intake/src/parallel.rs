use std::ops::ControlFlow;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::mpsc::{Receiver, sync_channel};
use std::thread;

use crate::split::Item;
use crate::{Cause, Input, Unit};

/// What became of one file or record.
pub struct Outcome<T> {
    /// Names it in messages: `cases.jsonl, line 3`.
    pub label: String,
    /// How many bytes of the input it accounts for.
    pub progress: u64,
    pub result: Result<T, Cause>,
}

/// Work runs ahead of `sink` by this many slots a thread, and a unit takes a slot for each `SLOT_BYTES`.
const SLOTS_PER_THREAD: usize = 128;
const SLOT_BYTES: usize = 128 << 10;

/// Runs `work` on every unit and hands the outcomes to `sink` in input order, until that fails.
/// A panic in `work` costs only its unit.
pub fn run<T: Send, E>(
    input: &Input,
    work: impl Fn(Unit) -> Result<T, Cause> + Sync,
    mut sink: impl FnMut(Outcome<T>) -> Result<(), E>,
) -> Result<(), E> {
    let work = &work;
    let pool =
        (input.threads.get() > 1).then(|| rayon::ThreadPoolBuilder::new().num_threads(input.threads.get()).build());
    let Some(Ok(pool)) = pool else {
        let mut result = Ok(());
        let _ = input.visit(&mut |item| {
            result = sink(attempt(item, work));
            if result.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        });
        return result;
    };

    let slots = SLOTS_PER_THREAD * input.threads.get();
    let (queue, queued) = sync_channel::<Option<Receiver<Outcome<T>>>>(slots);
    thread::scope(|threads| {
        threads.spawn(move || {
            pool.in_place_scope_fifo(|tasks| {
                input.visit(&mut |item| {
                    let extra_slots = (size(&item) / SLOT_BYTES).min(SLOTS_PER_THREAD - 1);
                    let (done, outcome) = sync_channel(1);
                    tasks.spawn_fifo(move |_| drop(done.send(attempt(item, work))));
                    let mut entries = std::iter::once(Some(outcome)).chain((0..extra_slots).map(|_| None));
                    entries
                        .try_for_each(|entry| queue.send(entry))
                        .map_or(ControlFlow::Break(()), ControlFlow::Continue)
                })
            })
        });
        queued.into_iter().flatten().flat_map(|outcome| outcome.recv()).try_for_each(sink)
    })
}

fn size(item: &Item) -> usize {
    item.unit.as_ref().map_or(0, |unit| unit.bytes.len())
}

fn attempt<T>(item: Item, work: impl Fn(Unit) -> Result<T, Cause>) -> Outcome<T> {
    let result = catch_unwind(AssertUnwindSafe(|| work(item.unit?))).unwrap_or_else(|panic| {
        let message = panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref::<&str>().copied());
        Err(Cause::Panic(message.unwrap_or("no message").into()))
    });
    Outcome { label: item.label, progress: item.progress, result }
}

#[cfg(test)]
mod tests {
    use std::num::NonZero;

    use super::*;

    #[test]
    fn a_panic_costs_one_unit_and_order_is_kept() {
        let folder = tempfile::tempdir().unwrap();
        (100..400).for_each(|number| {
            std::fs::write(folder.path().join(format!("{number}.txt")), number.to_string()).unwrap()
        });
        for threads in [1, 4] {
            let threads = NonZero::new(threads).unwrap();
            let input = Input::new(vec![folder.path().into()], threads);
            let work = |unit: Unit| {
                if unit.bytes == b"200" { panic!("no luck") } else { Ok(String::from_utf8(unit.bytes).unwrap()) }
            };
            let mut seen = Vec::new();
            run(&input, work, |outcome| {
                seen.push(outcome.result.unwrap_or_else(|cause| cause.to_string()));
                Ok::<_, ()>(())
            })
            .unwrap();
            assert!(seen.remove(100).ends_with("no luck"));
            assert_eq!(
                seen,
                (100..400).filter(|&number| number != 200).map(|number| number.to_string()).collect::<Vec<_>>()
            );
        }
    }
}
