(** Small helpers on strings, lists and files. *)

val starts_with : prefix:string -> string -> bool
val contains : part:string -> string -> bool

(** Runs of white space become one space. *)
val one_line : string -> string

(** The same, but the spaces in a string literal stay. *)
val one_line_of_code : string -> string

val take : int -> 'a list -> 'a list

(** Keeps the first item of each key. *)
val unique_by : ('a -> 'key) -> 'a list -> 'a list

(** Counts the uses of each key: the first gives 1. *)
val counter : unit -> string -> int

val read_file : string -> string
val write_file : string -> string -> unit

(** Calls again when a signal interrupts the system call. *)
val restarting : (unit -> 'a) -> 'a

(** Removes what it can of the directory's content. *)
val empty_directory : string -> unit

(** The strongly connected components that the roots reach, each after all that it leads to. *)
val components : key:('a -> 'key) -> next:('a -> 'a list) -> 'a list -> 'a list list

(** The roots, and all that they lead to. *)
val reachable : key:('a -> 'key) -> next:('a -> 'a list) -> 'a list -> 'a list

(** Computes once for each key. *)
val memoised : ('a -> 'key) -> ('a -> 'b) -> 'a -> 'b

(** Each item with each later one. *)
val pairs : 'a list -> ('a * 'a) list
