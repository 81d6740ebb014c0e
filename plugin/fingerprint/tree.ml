type t = Word of string | Node of string * t list

let rec encode buffer = function
  | Word word ->
    Buffer.add_string buffer (string_of_int (String.length word));
    Buffer.add_char buffer ':';
    Buffer.add_string buffer word
  | Node (tag, children) ->
    Buffer.add_char buffer '(';
    encode buffer (Word tag);
    List.iter (encode buffer) children;
    Buffer.add_char buffer ')'

let digest tree =
  let buffer = Buffer.create 1024 in
  encode buffer tree;
  Sha256.hex (Buffer.contents buffer)
