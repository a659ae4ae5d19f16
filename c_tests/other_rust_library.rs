//! A static library with std and unwinding, to link beside gpuerr's.

#[unsafe(no_mangle)]
extern "C" fn other_rust_library_digits(number: i32) -> i32 {
    std::panic::catch_unwind(|| number.to_string().len() as i32).unwrap_or(-1)
}
