(** Symbolic values and formulas. Build them with the functions below, which
    keep arithmetic in a normal form. *)

(** A moment of the execution: one of the three below, or a positive number
    for the head of a loop or the return of a call. *)
type version = int

val pre : version
val now : version
val loop_entry : version
val fresh : unit -> int

(** A [Flag] says whether the cell is initialised. *)
type sort = Integer of Cil_types.ikind | Pointer | Flag

type scope = Global | Formal | Local
type var = { id : int; name : string; scope : scope }

type t =
  | Num of Z.t
  | Sum of (t * Z.t) list * Z.t
  | Product of t list
  | Op of string * t * t  (** division, remainder and bit operations *)
  | Wrap of Cil_types.ikind * t
  | Ite of t * t * t
  | Read of version * loc * sort
  | Addr of loc
  | Null
  | Distance of t * t  (** between two pointers *)
  | Bound of int
  | App of string * t list  (** a logic function *)
  | Range of t * t  (** only as an index *)
  | Bool of bool
  | Le of t  (** at most zero *)
  | Eq of t  (** zero *)
  | Same of t * t  (** equal pointers *)
  | Holds of string * t list  (** a logic predicate *)
  | Not of t
  | And of t list
  | Or of t list
  | Implies of t * t
  | Forall of int * t
  | Exists of int * t
  | Valid of bool * loc  (** for writing too, or only for reading *)
  | Apart of loc * loc

and loc = { root : root; path : step list }
and root = Var of var | Target of t | Returned
and step = Field of string | Index of t * Z.t option  (** with the array's length *)

(** Code or ACSL that inference does not handle; the text says which. *)
exception Unsupported of string

(** {2 Arithmetic} *)

val int : int -> t
val linear : t -> (t * Z.t) list * Z.t
val add : t -> t -> t
val sub : t -> t -> t
val neg : t -> t
val plus : t -> int -> t
val scale : Z.t -> t -> t
val mul : t -> t -> t
val op : string -> t -> t -> t
val limits : Cil_types.ikind -> Z.t * Z.t
val wrap : Cil_types.ikind -> t -> t
val ite : t -> t -> t -> t
val coefficient : t -> t -> Z.t

(** The value of the atom that makes the sum zero, if its coefficient is 1 or -1. *)
val solve_for : t -> t -> t option

(** {2 Formulas} *)

val le : t -> t -> t
val lt : t -> t -> t
val eq : t -> t -> t
val ne : t -> t -> t
val between : t -> t -> t -> t
val same : t -> t -> t
val not_ : t -> t
val conj : t list -> t
val disj : t list -> t
val implies : t -> t -> t
val forall : int -> t -> t
val exists : int -> t -> t

(** That a cell of this sort has the value; a flag is only ever known to be set. *)
val has_value : sort -> t -> t -> t

(** Splits conjunctions, also those under an implication or a quantifier. *)
val conjuncts : t -> t list

(** {2 Locations} *)

val deref : t -> loc
val address : loc -> t
val shift : loc -> t -> loc
val extend : loc -> step list -> loc
val indices : loc -> t list
val with_indices : loc -> t list -> loc

(** The two ends of an index or a range. *)
val ends : t -> t * t

val distance : t -> t -> t
val valid : write:bool -> loc -> t
val apart : loc -> loc -> t

(** {2 Traversals} *)

(** Replaces subterms, outermost first. *)
val rewrite : (t -> t option) -> t -> t

val replace : t -> by:t -> t -> t

(** Replaces each read, after those in its location. *)
val map_reads : (version -> loc -> sort -> t) -> t -> t

val map_reads_in_loc : (version -> loc -> sort -> t) -> loc -> loc
val subterms : t -> t list
val has : (t -> bool) -> t -> bool
val mentions : t -> t -> bool
val has_version : (version -> bool) -> t -> bool

(** Speaks only of the state in which the function was entered. *)
val is_initial : t -> bool

val has_quantifier : t -> bool
val size : t -> int
val distinct : 'a list -> 'a list
