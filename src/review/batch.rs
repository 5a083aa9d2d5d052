//! Runs one job for each of many checkouts, a few at a time.

use std::{panic, sync::mpsc, thread, time::Duration};

const MOST_RUNNING: usize = 4;

/// Returns the result of `job` for each item, in their order. Whenever no job has ended for
/// `stall`, one more is started, so that jobs on a dead mount do not hold up the others.
pub(super) fn map<T: Send, R: Send>(
    items: Vec<T>,
    stall: Duration,
    job: impl Fn(T) -> R + Sync,
) -> Vec<R> {
    let (ended, endings) = mpsc::channel();
    thread::scope(|scope| {
        let (mut threads, mut results) = (Vec::new(), Vec::new());
        for (at, item) in items.into_iter().enumerate() {
            while threads.len() >= MOST_RUNNING {
                let Ok(finished) = endings.recv_timeout(stall) else {
                    break;
                };
                let done = threads.extract_if(.., |(at, _)| *at == finished);
                results.extend(done.map(join));
            }
            let (ended, job) = (ended.clone(), &job);
            let thread = scope.spawn(move || {
                let result = job(item);
                // The receiver outlives the scope, so this cannot fail.
                let _ = ended.send(at);
                result
            });
            threads.push((at, thread));
        }
        results.extend(threads.into_iter().map(join));
        results.sort_by_key(|(at, _)| *at);
        results.into_iter().map(|(_, result)| result).collect()
    })
}

fn join<R>((at, thread): (usize, thread::ScopedJoinHandle<R>)) -> (usize, R) {
    match thread.join() {
        Ok(result) => (at, result),
        Err(payload) => panic::resume_unwind(payload),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::sync::{
        Barrier,
        atomic::{AtomicUsize, Ordering},
    };

    #[test]
    fn only_a_few_jobs_run_at_once() {
        let running = AtomicUsize::new(0);
        let items: Vec<usize> = (0..200).collect();
        let results = map(items.clone(), Duration::from_secs(60), |item| {
            assert!(running.fetch_add(1, Ordering::SeqCst) < MOST_RUNNING);
            thread::sleep(Duration::from_millis(1));
            running.fetch_sub(1, Ordering::SeqCst);
            item
        });
        assert_eq!(results, items);
    }

    #[test]
    fn jobs_that_hang_do_not_hold_up_the_last_one() {
        let all_have_started = Barrier::new(10);
        map(vec![(); 10], Duration::from_millis(1), |()| {
            all_have_started.wait()
        });
    }
}
