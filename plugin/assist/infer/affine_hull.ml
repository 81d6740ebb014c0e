open Sym

let dot a b = List.fold_left2 (fun sum x y -> Z.add sum (Z.mul x y)) Z.zero a b

let reduced vector =
  let divisor = List.fold_left Z.gcd Z.zero vector in
  List.map (fun c -> Z.div c divisor) vector

(* The combinations of the basis that are orthogonal to the direction. *)
let orthogonal basis direction =
  match List.partition (fun vector -> Z.sign (dot vector direction) = 0) basis with
  | kept, [] -> kept
  | kept, pivot :: rest ->
    let a = dot pivot direction in
    let cancel vector = List.map2 (fun x p -> Z.sub (Z.mul a x) (Z.mul (dot vector direction) p)) vector pivot in
    kept @ List.map (fun vector -> reduced (cancel vector)) rest

(* Each atom of the values can vary by itself, so it gives a direction of its own. *)
let directions differences =
  let atoms = distinct (List.concat_map (fun d -> List.map fst (fst (linear d))) differences) in
  List.map (fun d -> snd (linear d)) differences
  :: List.map (fun atom -> List.map (coefficient atom) differences) atoms

let equations variables = function
  | [] -> []
  | first :: rest ->
    let unit x = List.map (fun y -> if x = y then Z.one else Z.zero) variables in
    let moves = List.concat_map (fun state -> directions (List.map2 sub state first)) rest in
    let combine vector values = List.fold_left2 (fun sum c value -> add sum (scale c value)) (int 0) vector values in
    List.fold_left orthogonal (List.map unit variables) moves
    |> List.map (fun vector -> eq (combine vector variables) (combine vector first))
