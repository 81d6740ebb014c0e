type range = { low : Z.t; high : Z.t }

let ranges = ref []
let all () = !ranges
let show { low; high } = Z.format "%#x" low ^ "-" ^ Z.format "%#x" high
let describe () = String.concat " " (List.map show !ranges)

let set given =
  ranges := given;
  match given with
  | [] -> ()
  | first :: others ->
    let hull a b = { low = Z.min a.low b.low; high = Z.max a.high b.high } in
    Kernel.AbsoluteValidRange.set (show (List.fold_left hull first others))

let holding ~first ~last ~size =
  List.find_opt (fun { low; high } -> Z.leq low first && Z.leq (Z.add last (Z.of_int (size - 1))) high) !ranges
