open Cil_types

type t =
  | Word of string
  | Node of string * t list
  | Set of t list
  | Typ of typ
  | Attributes of attributes
  | Parameter of attrparam
  | Exp of exp
  | Host of lhost
  | Offset of offset
  | Init of init
  | Variable of varinfo
  | Typedef of typeinfo
  | Comp of compinfo
  | Enum of enuminfo
  | Logic_type of logic_type
  | Logic_variable of logic_var
  | Logic of logic_info
  | Logic_name of logic_type_info
  | Term of term
  | Predicate of predicate
  | Annotation of global_annotation

let int n = Word (string_of_int n)
let bool b = Word (string_of_bool b)
let constant value = Word (Marshal.to_string value [ No_sharing ])
let list part items = Node ("", List.rev (List.rev_map part items))
let option part item = list part (Option.to_list item)
let words = list (fun word -> Word word)
let wide = list (fun unit -> Word (Int64.to_string unit))
let unknown what = invalid_arg ("this " ^ what ^ " has no fingerprint")
