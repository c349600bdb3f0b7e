// A whole world as bytes. docs/snapshots.md gives the format.

#include <algorithm>
#include <array>
#include <cmath>
#include <cstring>

#include "carom/world.hpp"
#include "stage/stage_archive.hpp"
#include "world/checks.hpp"
#include "world/checksum.hpp"
#include "world/contents.hpp"

namespace carom {
namespace {

constexpr std::array<std::uint8_t, 8> kMark{0x89, 'C', 'A', 'R', 'O', 'M', '\r', '\n'};
constexpr std::uint32_t kVersion = Archive::kVersion;
/// Names the layout and the meaning of the workings. It must rise with any change to either.
constexpr std::uint32_t kWorkingsVersion = 4;

constexpr std::size_t kLengthAt = kMark.size() + sizeof kVersion;
constexpr std::size_t kHeaderSize = kLengthAt + sizeof(std::uint64_t);
constexpr std::size_t kChecksumSize = sizeof(std::uint64_t);

struct Parts {
  std::span<const std::uint8_t> attachment;
  std::span<const std::uint8_t> state;
  std::uint32_t version;
};

Parts partsOf(std::span<const std::uint8_t> snapshot) {
  const std::size_t marked = std::min(snapshot.size(), kMark.size());
  if (!std::ranges::equal(snapshot.first(marked), std::span(kMark).first(marked))) {
    throw Error("these bytes are not a Carom snapshot");
  }
  const auto size = static_cast<double>(snapshot.size());
  if (snapshot.size() < kHeaderSize + kChecksumSize)
    fail("the snapshot is cut short, at ", size, " bytes");
  std::uint32_t version = 0;
  std::uint64_t length = 0;
  Archive(snapshot.subspan(kMark.size()))(version, length);
  if (version > kVersion)
    fail("snapshot version ", version, " is newer than this release can read");
  if (length > snapshot.size()) fail("the snapshot is cut short, at ", size, " bytes");
  if (length < snapshot.size())
    fail("the snapshot is damaged: it is longer than it says, at ", size, " bytes");

  std::uint64_t checksum = 0;
  Archive(snapshot.last(kChecksumSize))(checksum);
  const std::span<const std::uint8_t> checked = snapshot.first(snapshot.size() - kChecksumSize);
  Archive archive(checked.subspan(kHeaderSize));
  archive.require(checksum == checksumOf(checked) && version > 0,
                  "bytes that its checksum does not match");
  const Slot attached = archive.count(0, 1);
  return {archive.unread().first(attached), archive.unread().subspan(attached), version};
}

/// All else that the future depends on, to the bit. Gives false if it is another release's.
bool transferWorkings(Archive& archive, Simulation& simulation) {
  std::uint32_t version = kWorkingsVersion;
  archive(version);
  if (version != kWorkingsVersion) return false;
  archive(simulation.lag);
  archive.require(std::abs(simulation.lag) <= 2 * kTick, "a wrong time");
  simulation.log.transfer(archive);
  simulation.touches.transfer(archive);
  transferMotion(archive, simulation.stage);
  simulation.timeline.transfer(archive, simulation.stage);
  archive.require(archive.unread().empty(), "more than it claims");
  return true;
}

}  // namespace

std::vector<std::uint8_t> World::snapshot(std::span<const std::uint8_t> attachment) const {
  simulation_->repair();
  Archive archive;
  std::array mark = kMark;
  std::uint32_t version = kVersion;
  std::uint64_t length = 0;
  for (std::uint8_t& byte : mark) archive(byte);
  archive(version, length);
  archive.count(attachment.size(), 1);
  archive.append(attachment);
  transferContents(archive, *simulation_, true);
  transferWorkings(archive, *simulation_);
  archive(length);

  std::vector<std::uint8_t> bytes = archive.takeWritten();
  length = bytes.size();
  std::memcpy(&bytes[kLengthAt], &length, sizeof length);
  const std::uint64_t checksum = checksumOf(std::span(bytes).first(length - kChecksumSize));
  std::memcpy(&bytes[length - kChecksumSize], &checksum, sizeof checksum);
  return bytes;
}

std::span<const std::uint8_t> World::attachmentOf(std::span<const std::uint8_t> snapshot) {
  return partsOf(snapshot).attachment;
}

void World::restore(std::span<const std::uint8_t> snapshot) {
  const Parts parts = partsOf(snapshot);
  Archive archive(parts.state);
  archive.version = parts.version;
  auto restored = std::make_unique<Simulation>();
  restored->log.watchLike(simulation_->log);
  transferContents(archive, *restored, true);
  if (!transferWorkings(archive, *restored)) {
    restored->dropDerived();
    restored->repair();
  }
  checkHonoured(restored->stage.settings.solver, restored->stage);
  restored->stage.revision = simulation_->stage.revision + 1;
  simulation_ = std::move(restored);
}

std::string World::hash() const {
  Archive archive;
  transferContents(archive, *simulation_, false);
  const std::uint64_t sum = checksumOf(archive.takeWritten());
  std::string digits;
  for (int shift = 60; shift >= 0; shift -= 4) digits += "0123456789abcdef"[sum >> shift & 15];
  return digits;
}

}  // namespace carom
