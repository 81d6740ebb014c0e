open Libc_entry

let sprintf = Printf.sprintf

(* When the arguments are finite and meet [given], the result is finite and meets [range]. *)
let case given range = (given, range)
let always = case {|\true|}

let both ?errno name parameters cases =
  let finite = List.map (sprintf {|\is_finite(%s)|}) (String.split_on_char ' ' parameters) in
  let clause (given, range) =
    sprintf {|ensures %s && (%s) ==> \is_finite(\result) && %s|} (String.concat " && " finite) given range
  in
  own ?errno (sprintf "%s %sf" name name) parameters (result_from parameters :: List.map clause cases)

let may_fail = both ~errno:true

let entries =
  List.concat
    [
      both "fabs" "x" [ case "x >= 0" {|\result == x|}; case "x <= 0" {|\result == -x|}; always {|\result >= 0|} ];
      both "floor" "x" [ always {|x - 1 < \result <= x|}; case "x >= 0" {|\result >= 0|} ];
      both "ceil" "x" [ always {|x <= \result < x + 1|}; case "x <= 0" {|\result <= 0|} ];
      both "trunc" "x"
        [ case "x >= 0" {|0 <= \result <= x < \result + 1|}; case "x <= 0" {|\result - 1 < x <= \result <= 0|} ];
      both "round" "x" [ always {|x - 0.5 <= \result <= x + 0.5|}; case "x >= 0" {|\result >= 0|} ];
      both "fmin" "x y" [ case "x <= y" {|\result == x|}; case "y <= x" {|\result == y|} ];
      both "fmax" "x y" [ case "x >= y" {|\result == x|}; case "y >= x" {|\result == y|} ];
      may_fail "sqrt" "x"
        [
          case "x >= 1" {|1 <= \result <= x|};
          case "0 <= x <= 1" {|x <= \result <= 1|};
          case "x >= 0" {|\result >= 0|};
        ];
      may_fail "sin" "x" [ always {|-1 <= \result <= 1|} ];
      may_fail "cos" "x" [ always {|-1 <= \result <= 1|} ];
      may_fail "asin" "x" [ case "-1 <= x <= 1" {|-1.625 <= \result <= 1.625|} ];
      may_fail "acos" "x" [ case "-1 <= x <= 1" {|0 <= \result <= 3.25|} ];
      may_fail "atan" "x" [ always {|-1.625 <= \result <= 1.625|} ];
      may_fail "atan2" "x y" [ case "x != 0 || y != 0" {|-3.25 <= \result <= 3.25|} ];
      may_fail "exp" "x" [ case "x <= 88" {|\result >= 0|}; case "x <= 0" {|\result <= 1|} ];
      may_fail "log" "x" [ case "x > 0" {|-745 <= \result <= 710|}; case "x >= 1" {|\result >= 0|} ];
      may_fail "log2" "x" [ case "x > 0" {|-1074 <= \result <= 1024|}; case "x >= 1" {|\result >= 0|} ];
      may_fail "log10" "x" [ case "x > 0" {|-324 <= \result <= 309|}; case "x >= 1" {|\result >= 0|} ];
      may_fail "fmod" "x y"
        [ case "y != 0" {|-\abs(y) < \result < \abs(y)|}; case "y != 0 && x >= 0" {|0 <= \result <= x|} ];
      may_fail "pow" "x y" [ case "0 < x <= 1 && y >= 0" {|0 <= \result <= 1|} ];
    ]
