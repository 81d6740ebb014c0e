(** A piece of the AST on its way to a {!Tree.t}. *)

open Cil_types

type t =
  | Word of string
  | Node of string * t list
  | Set of t list  (** in any order, and each once *)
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

val int : int -> t
val bool : bool -> t

(** A constructor without arguments, such as an operator, by its place in its type. *)
val constant : 'a -> t

val list : ('a -> t) -> 'a list -> t
val option : ('a -> t) -> 'a option -> t
val words : string list -> t
val wide : int64 list -> t

(** Raises: a node that neither generation's half knows must not be hashed as nothing. *)
val unknown : string -> 'a
