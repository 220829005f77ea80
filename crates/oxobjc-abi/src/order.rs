//! The order in which images load, which decides which category wins.

/// The order in which the dynamic linker runs constructors: every image after those it needs, and
/// otherwise the last one found first.
///
/// Images are numbered as the linker found them, the executable first, and `needs[i]` lists the
/// direct dependencies of image `i`.
pub fn initialization_order(needs: &[Vec<usize>]) -> Vec<usize> {
    let mut order = Vec::with_capacity(needs.len());
    let mut seen = vec![false; needs.len()];
    let mut path = Vec::new();
    for start in (0..needs.len()).rev() {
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
    use super::initialization_order;

    #[test]
    fn unrelated_libraries_run_last_found_first() {
        assert_eq!(
            initialization_order(&[vec![1, 2], vec![], vec![]]),
            [2, 1, 0]
        );
    }

    #[test]
    fn a_library_follows_one_that_it_needs() {
        assert_eq!(
            initialization_order(&[vec![1, 2], vec![], vec![1]]),
            [1, 2, 0]
        );
    }

    #[test]
    fn a_cycle_lists_each_image_once() {
        assert_eq!(
            initialization_order(&[vec![1], vec![2], vec![1]]),
            [1, 2, 0]
        );
    }
}
