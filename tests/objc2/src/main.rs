//! A class defined in Rust with the objc2 crate.

use std::cell::Cell;

use objc2::rc::{Allocated, Retained, Weak, autoreleasepool};
use objc2::runtime::NSObject;
use objc2::{AnyThread, ClassType, DefinedClass, define_class, msg_send, sel};

struct Tally(Cell<i32>);

impl Drop for Tally {
    fn drop(&mut self) {
        println!("dropped at {}", self.0.get());
    }
}

define_class!(
    // SAFETY: NSObject asks nothing of its subclasses.
    #[unsafe(super(NSObject))]
    #[name = "Counter"]
    #[ivars = Tally]
    struct Counter;

    impl Counter {
        #[unsafe(method_id(initWithCount:))]
        fn init_with_count(this: Allocated<Self>, count: i32) -> Retained<Self> {
            // SAFETY: -[NSObject init] takes nothing and returns the receiver.
            unsafe { msg_send![super(this.set_ivars(Tally(Cell::new(count)))), init] }
        }

        #[unsafe(method(add:))]
        fn add(&self, step: i32) -> i32 {
            self.ivars().0.update(|count| count + step);
            self.ivars().0.get()
        }

        #[unsafe(method_id(doubled))]
        fn doubled(&self) -> Retained<Self> {
            Self::new(self.ivars().0.get() * 2)
        }
    }
);

impl Counter {
    fn new(count: i32) -> Retained<Self> {
        // SAFETY: the method is defined above with these types.
        unsafe { msg_send![Self::alloc(), initWithCount: count] }
    }
}

fn main() {
    let class = Counter::class();
    println!("{class} : {}", class.superclass().expect("a superclass"));

    let counter = Counter::new(40);
    assert_eq!(counter.class(), class);
    assert!(class.responds_to(sel!(add:)) && !class.responds_to(sel!(subtract:)));
    // SAFETY: the method is defined above with these types.
    let sum: i32 = unsafe { msg_send![&counter, add: 2] };
    println!("sum {sum}");

    autoreleasepool(|_| {
        // SAFETY: the method is defined above with these types.
        let _doubled: Retained<Counter> = unsafe { msg_send![&counter, doubled] };
    });

    let weak = Weak::from_retained(&counter);
    assert!(weak.load().is_some());
    drop(counter);
    assert!(weak.load().is_none());
}
