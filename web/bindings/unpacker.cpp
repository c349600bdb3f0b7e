// A wasm module of its own that unpacks the engine from Igor Pavlov's LZMA format, in which it is
// an eighth smaller than gzipped. The packaged decoders would give back half of that saving, and
// in JavaScript, which starts unoptimised, it takes several times as long.

#include <array>
#include <cstdint>

namespace {

using Byte = std::uint8_t;
using Word = std::uint32_t;

/// For each context of one kind of bit: the probability of a 0 out of 2048, less a half.
template <int kContexts>
using Model = std::array<std::int16_t, kContexts>;

/// The packed bytes, which are trusted as the build made them, and then the unpacked ones.
std::array<Byte, 1 << 20> workspace;

const Byte* input;
Word range;
Word code;

Word split(Word bound, Word rangeIfOne) {
  const bool isOne = code >= bound;
  range = isOne ? rangeIfOne : bound;
  code -= isOne ? bound : 0;
  if (range >> 24 == 0) {
    range <<= 8;
    code = code << 8 | *input++;
  }
  return isOne ? 1 : 0;
}

Word bit(std::int16_t& odds) {
  const int chance = odds + 1024;
  const Word bound = (range >> 11) * chance;
  const Word value = split(bound, range - bound);
  odds += value != 0 ? -(chance >> 5) : (2048 - chance) >> 5;
  return value;
}

/// A number whose bits each have those before them as context.
Word tree(std::int16_t* odds, Word bits, bool isLowFirst = false) {
  Word node = 1;
  Word reversed = 0;
  for (Word place = 0; place < bits; ++place) {
    node = 2 * node + bit(odds[node]);
    reversed |= (node & 1) << place;
  }
  return isLowFirst ? reversed : node - (1 << bits);
}

Word length(Model<768>& odds, Word phase) {
  if (bit(odds[0]) == 0) return 2 + tree(&odds[256 + 8 * phase], 3);
  return bit(odds[1]) != 0 ? 18 + tree(&odds[512], 8) : 10 + tree(&odds[384 + 8 * phase], 3);
}

Word distance(Word count) {
  static Model<256> slots;
  static Model<128> nearBits;
  static Model<16> lowBits;
  const Word slot = tree(&slots[64 * (count < 5 ? count - 2 : 3)], 6);
  if (slot < 4) return slot;
  const Word bits = slot / 2 - 1;
  Word value = (2 | (slot & 1)) << bits;
  if (slot < 14) return value + tree(&nearBits[value - slot], bits, true);
  for (Word place = bits - 1; place >= 4; --place) value |= split(range / 2, range / 2) << place;
  return value + tree(lowBits.data(), 4, true);
}

/// After a match, the byte that would have continued it is context for as long as they agree.
Byte literal(Word context, int expected) {
  static std::array<Model<768>, 256> literals;
  Word node = 1;
  for (int place = 7; place >= 0; --place) {
    const int guess = expected < 0 ? -1 : expected >> place & 1;
    node = 2 * node + bit(literals[context][256 * (guess + 1) + node]);
    if (static_cast<int>(node & 1) != guess) expected = -1;
  }
  return static_cast<Byte>(node);
}

}  // namespace

extern "C" Byte* packedAddress() { return workspace.data(); }

/// Gives the address of the unpacked bytes. An instance serves once.
extern "C" Byte* unpack(Word size) {
  static Model<192> isMatch, isLong;
  static Model<48> repeats;
  static Model<768> newLengths, repeatLengths;
  const Word literalShift = 8 - workspace[0] % 9;
  const Word phaseMask = (1 << workspace[0] / 45) - 1;
  range = ~Word{0};
  for (input = &workspace[14]; input < &workspace[18];) code = code << 8 | *input++;

  Byte* const bytes = workspace.data() + workspace.size() - size;
  std::array<Word, 4> recent{};
  // What the last few items were: under 7, the last was a literal.
  Word state = 0;
  for (Byte* out = bytes; out < bytes + size;) {
    const Word phase = (out - bytes) & phaseMask;
    if (bit(isMatch[16 * state + phase]) == 0) {
      *out = literal(out[-1] >> literalShift, state < 7 ? -1 : *(out - recent[0] - 1));
      ++out;
      state = state < 4 ? 0 : state - (state < 10 ? 3 : 6);
      continue;
    }
    Word count = 1;
    Word which = 3;
    Word back = 0;
    if (bit(repeats[4 * state]) != 0) {
      for (which = 0; which < 3 && bit(repeats[4 * state + which + 1]) != 0;) ++which;
      back = recent[which];
      if (which > 0 || bit(isLong[16 * state + phase]) != 0) count = length(repeatLengths, phase);
      state = state >= 7 ? 11 : (count > 1 ? 8 : 9);
    } else {
      count = length(newLengths, phase);
      back = distance(count);
      state = state < 7 ? 7 : 10;
    }
    for (; which > 0; --which) recent[which] = recent[which - 1];
    recent[0] = back;
    for (; count > 0; --count, ++out) *out = *(out - back - 1);
  }
  return bytes;
}
