open Printf

type rule = { symbol : string; arity : int; name : string; definition : string }

let power n = Z.to_string (Z.shift_left Z.one n)

(* C truncates where SMT-LIB floors. Division by zero stays unspecified. *)
let division =
  let rule symbol =
    let name = "c." ^ symbol in
    let body = sprintf "(ite (= y 0) (%s0 x) (ite (>= x 0) (%s x y) (- (%s (- x) y))))" name symbol symbol in
    let definition = sprintf "(declare-fun %s0 (Int) Int) (define-fun %s ((x Int) (y Int)) Int %s)" name name body in
    { symbol; arity = 2; name; definition }
  in
  [ rule "div"; rule "mod" ]

(* WP's axioms say what a conversion keeps, but not that it is a remainder. *)
let wrapping =
  let rule symbol name body =
    { symbol; arity = 1; name; definition = sprintf "(define-fun %s ((x Int)) Int %s)" name body }
  in
  let of_width bits =
    let modulus = power bits and half = power (bits - 1) in
    [
      rule (sprintf "to_uint%d" bits) (sprintf "c.wrap%d" bits)
        (sprintf "(ite (and (<= 0 x) (< x %s)) x (mod x %s))" modulus modulus);
      rule (sprintf "to_sint%d" bits) (sprintf "c.signed%d" bits)
        (sprintf "(ite (and (<= (- %s) x) (< x %s)) x (- (mod (+ x %s) %s) %s))" half half half modulus half);
    ]
  in
  List.concat_map of_width [ 8; 16; 32; 64 ]

(* WP's axioms give a shift bit by bit. By cases on the count, it is linear. *)
let shifts =
  let rule symbol ~by =
    let name = "c." ^ symbol in
    let case count otherwise = sprintf "(ite (= n %d) %s %s)" count (by (power count)) otherwise in
    let body = List.fold_right case (List.init 64 Fun.id) (sprintf "(%s0 x n)" name) in
    let definition =
      sprintf "(declare-fun %s0 (Int Int) Int) (define-fun %s ((x Int) (n Int)) Int %s)" name name body
    in
    { symbol; arity = 2; name; definition }
  in
  [ rule "lsl" ~by:(sprintf "(* %s x)"); rule "lsr" ~by:(sprintf "(div x %s)") ]

let driver_text =
  let entry { symbol; arity; name; definition } =
    let arguments = String.concat "" (List.init arity (fun i -> sprintf " %%%d" (i + 1))) in
    sprintf "  prelude %S\n  syntax function %s \"(%s%s)\"\n" definition symbol name arguments
  in
  let theory ?(more = "") name rules =
    sprintf "theory %s\n%s%send\n" name (String.concat "" (List.map entry rules)) more
  in
  theory "int.ComputerDivision" division ~more:"  remove allprops\n"
  ^ theory "frama_c_wp.cint.Cint" wrapping ^ theory "frama_c_wp.cbits.Cbits" shifts
