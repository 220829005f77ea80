//! The order in which images load, which decides which category wins and whose `+load` runs first.
//!
//! The runtime follows these rules, and `oxobjc inspect` predicts with them.

/// The order in which the dynamic linker runs constructors: every image after those it needs, and
/// otherwise the last one found first.
///
/// Images are numbered as the linker found them, the executable first, and `needs[i]` lists the
/// direct dependencies of image `i`.
pub fn initialization_order(needs: &[Vec<usize>]) -> Vec<usize> {
    dependencies_first(needs, (0..needs.len()).rev())
}

/// How many of the images, numbered in the same way, came with the launch and not from `dlopen`.
/// Those are the executable, what is preloaded, which comes next, and all that either needs.
pub fn launch_length(needs: &[Vec<usize>]) -> usize {
    let (mut length, mut next) = (needs.len().min(1), 0);
    while next < length {
        length = needs[next].iter().fold(length, |length, &need| length.max(need + 1));
        next += 1;
    }
    length
}

/// As [`initialization_order`] for dyld, which starts unrelated libraries in link order.
pub fn darwin_initialization_order(needs: &[Vec<usize>]) -> Vec<usize> {
    dependencies_first(needs, 0..needs.len())
}

fn dependencies_first(needs: &[Vec<usize>], starts: impl Iterator<Item = usize>) -> Vec<usize> {
    let mut order = Vec::with_capacity(needs.len());
    let mut seen = vec![false; needs.len()];
    let mut path = Vec::new();
    for start in starts {
        if !std::mem::replace(&mut seen[start], true) {
            path.push((start, needs[start].iter()));
        }
        while let Some((image, rest)) = path.last_mut() {
            match rest.find(|&&next| !seen[next]) {
                Some(&next) => {
                    seen[next] = true;
                    path.push((next, needs[next].iter()));
                }
                None => {
                    order.push(*image);
                    path.pop();
                }
            }
        }
    }
    order
}

#[cfg(test)]
mod tests {
    use super::{darwin_initialization_order, initialization_order, launch_length};

    #[test]
    fn the_launch_ends_with_the_last_need_of_a_preloaded_library() {
        // The executable, a preloaded library, a need of each, and a plug-in with its own.
        assert_eq!(launch_length(&[vec![2], vec![3], vec![], vec![2], vec![2, 5], vec![]]), 4);
    }

    #[test]
    fn dyld_starts_unrelated_libraries_in_link_order() {
        let needs = [vec![1, 2], vec![3], vec![], vec![]];
        assert_eq!(darwin_initialization_order(&needs), [3, 1, 2, 0]);
    }

    #[test]
    fn unrelated_libraries_run_last_found_first() {
        assert_eq!(initialization_order(&[vec![1, 2], vec![], vec![]]), [2, 1, 0]);
    }

    #[test]
    fn a_library_follows_one_that_it_needs() {
        assert_eq!(initialization_order(&[vec![1, 2], vec![], vec![1]]), [1, 2, 0]);
    }

    #[test]
    fn a_cycle_lists_each_image_once() {
        assert_eq!(initialization_order(&[vec![1], vec![2], vec![1]]), [1, 2, 0]);
    }
}
