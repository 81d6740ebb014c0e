//! Every pass is tried against runs.

use crate::{SAFETY, check};

const COPY: &str = r"
/*@ requires \valid(to) && \valid_read(from); assigns *to; ensures \initialized(to); */
static void copy(int *to, const int *from) { *to = *from; }
int main(void) { int x, y = 1; copy(&x, &y); return x; }
";

#[test]
fn a_pass_says_what_was_tried_or_that_nothing_was() {
    let result = check(COPY, SAFETY);
    assert_eq!(result["verdict"], "safe", "{result:#}");
    assert_eq!(result["cross_check"]["functions"], 2);
    assert!(result["cross_check"]["runs"].as_u64().unwrap() > 10);

    let result = check(COPY, &[SAFETY, &["--no-cross-check", "--detail", "full"]].concat());
    assert_eq!((&result["verdict"], result.get("cross_check")), (&"safe".into(), None));
    assert_eq!(result["proof_receipt"]["subject"]["no_cross_check"], true);
    assert!(result["proof_receipt"]["not_checked"].to_string().contains("the cross-check by runs"));
}

#[test]
fn a_pervasive_property_is_checked_at_each_access() {
    let result = check(include_str!("../verdict/kinds/faults/meta-union.c"), SAFETY);
    assert!(result["incomplete"].to_string().contains("the pervasive property keep"), "{result:#}");
}
