let word = 0xFFFF_FFFF

let primes count =
  let rec from n found =
    if List.length found = count then List.rev found
    else from (n + 1) (if List.exists (fun p -> n mod p = 0) found then found else n :: found)
  in
  Array.of_list (from 2 [])

(* The standard's constants: the first 32 fractional bits of roots of primes. *)
let fraction ~degree prime = Z.to_int (Z.extract (Z.root (Z.shift_left (Z.of_int prime) (32 * degree)) degree) 0 32)
let initial = Array.map (fraction ~degree:2) (primes 8)
let rounds = Array.map (fraction ~degree:3) (primes 64)

(* Bits above the 32nd are dropped by whoever uses the result. *)
let[@inline] rotate x n = (x lsr n) lor (x lsl (32 - n))

let compress state w block offset =
  for i = 0 to 15 do
    w.(i) <- Int32.to_int (Bytes.get_int32_be block (offset + (4 * i))) land word
  done;
  for i = 16 to 63 do
    let x = w.(i - 15) and y = w.(i - 2) in
    let s0 = rotate x 7 lxor rotate x 18 lxor (x lsr 3) in
    let s1 = rotate y 17 lxor rotate y 19 lxor (y lsr 10) in
    w.(i) <- (w.(i - 16) + s0 + w.(i - 7) + s1) land word
  done;
  let rec round i a b c d e f g h =
    if i = 64 then List.iteri (fun j v -> state.(j) <- (state.(j) + v) land word) [ a; b; c; d; e; f; g; h ]
    else
      let choice = e land f lxor (lnot e land g) in
      let majority = a land b lxor (a land c) lxor (b land c) in
      let t1 = h + (rotate e 6 lxor rotate e 11 lxor rotate e 25) + choice + rounds.(i) + w.(i) in
      let t2 = (rotate a 2 lxor rotate a 13 lxor rotate a 22) + majority in
      round (i + 1) ((t1 + t2) land word) a b c ((d + t1) land word) e f g
  in
  round 0 state.(0) state.(1) state.(2) state.(3) state.(4) state.(5) state.(6) state.(7)

let hex text =
  let length = String.length text in
  let padded = Bytes.make ((length + 72) / 64 * 64) '\000' in
  Bytes.blit_string text 0 padded 0 length;
  Bytes.set padded length '\x80';
  Bytes.set_int64_be padded (Bytes.length padded - 8) (Int64.of_int (8 * length));
  let state = Array.copy initial and w = Array.make 64 0 in
  for block = 0 to (Bytes.length padded / 64) - 1 do
    compress state w padded (64 * block)
  done;
  String.concat "" (List.map (Printf.sprintf "%08x") (Array.to_list state))

let short n text = String.sub (hex text) 0 n

let of_parts parts =
  hex (String.concat "" (List.map (fun part -> string_of_int (String.length part) ^ ":" ^ part) parts))
