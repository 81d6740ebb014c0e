let no_function wanted known =
  Refusal.refuse "no function is named '%s'; the project defines %s%s" wanted
    (if known = [] then "none" else String.concat ", " (Basics.take 12 known))
    (if List.length known > 12 then ", ..." else "")

let no_machdep wanted known =
  Refusal.refuse "unknown machdep '%s'; there are aarch64, arm32, avr8, riscv32, riscv64, %s" wanted
    (String.concat ", " (List.sort_uniq compare known))
