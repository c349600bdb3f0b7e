// The thresholds that shape a result, with its unit and the reason for its size. The engine has
// no unit of length, so lengths are in radii: of two circles, the smaller.
#pragma once

#include <cstddef>
#include <cstdint>
#include <limits>

namespace carom {

inline constexpr double kNever = std::numeric_limits<double>::infinity();

// Time

inline constexpr double kTicksPerSecond = 60;
inline constexpr double kTick = 1 / kTicksPerSecond;
inline constexpr int kSubstepsPerTick = 8;
inline constexpr double kSubstepsPerSecond = kTicksPerSecond * kSubstepsPerTick;
inline constexpr double kSubstep = 1 / kSubstepsPerSecond;
/// How often islands are split, and looked at for sleep: long enough to tell a creep from a rest.
inline constexpr int kSubstepsPerReview = 16 * kSubstepsPerTick;
/// Seconds. Times this close are one instant, but for the rounding of a sum of frames.
inline constexpr double kTimeSlack = 1e-9;
/// Seconds. Hits of one pair this close are one: ten times what the clock resolves.
inline constexpr double kSameHit = 1e-12;
/// Seconds. No island takes a shorter step, in which rounding would drown its motion.
inline constexpr double kShortestStep = 1e-7;
/// Seconds. The stage's clock restarts from zero here, so it always resolves 1e-13 s.
inline constexpr double kEpoch = 1024;

/// Seconds. A ball looks this far ahead for patches of cloth, so that its search stays small.
inline constexpr double kClothSight = 0.5;

// The spatial index

/// Cells. A circle is filed anew only this far past its cell's edge, so it cannot dither there.
inline constexpr double kCellSlack = 1.0 / 4096;
/// Circles a cell. Fewer means more crossings, and more means more neighbours to look at.
inline constexpr double kCirclesPerCell = 0.4;
/// Diameters. Wider cells would hold too many of the edges of a finely drawn wall.
inline constexpr double kWidestCell = 8;
/// Radii. Where circles may be held, cells have room for this fat margin around the largest.
inline constexpr double kFatMargin = 0.5;
/// Seconds. A moving fixed shape is filed with room to travel this long.
inline constexpr double kFiledTime = 4 * kTick;

// Gaps and overlaps

/// Radii. A shallower overlap is rounding.
inline constexpr double kRoundingOverlap = 1e-9;
/// Radii. A held circle feels a corner only this deep, so it passes the seams of a floor.
inline constexpr double kGraze = 1e-6;
/// Radii. A narrower gap is closed at once, and is not worth a step of its own.
inline constexpr double kClosedGap = 1e-4;
/// Radii. Shapes this close are touching.
inline constexpr double kTouchGap = 1e-3;
/// Radii. A touch is over when the gap is wider: past anything that a pile's jostling opens.
inline constexpr double kPartedGap = 0.03;
/// Radii. The deepest new overlap that a drag leaves.
inline constexpr double kDragOverlap = 0.005;
/// Radii. In a pile under load a shallower overlap is left alone, so that it can come to rest.
inline constexpr double kSlop = 0.01;
/// Radii. The same under `exact`. With none at all, the easing would keep a pile stirring for ever.
inline constexpr double kFineSlop = 0.002;
/// Radii. A deeper overlap is not the slop of a pile or a drag: something was put or forced there.
inline constexpr double kDeepOverlap = 0.025;
/// Radii. A deeper one in a pile is eased in every step, and one deeper yet may be a jam.
inline constexpr double kUrgentOverlap = 2 * kDeepOverlap;
inline constexpr double kJamOverlap = 3 * kDeepOverlap;
/// Radii. Overlaps are eased by no more in one step, so that what is pushed finds its neighbours.
inline constexpr double kMostEasing = 0.1;
/// Radii. Links move their circles this far at a time, so that none jumps past another.
inline constexpr double kEasingStage = 0.4;
/// Radii. Whatever else gives way, this inner part of a circle never enters a wall.
inline constexpr double kCore = 0.7;
/// Radii. A held circle that may stray this far from a straight line in a step gets a full plan.
inline constexpr double kStraying = 0.01;

// Whether a meeting is an impact or a lasting contact

/// Radii. The rise of a bounce that cannot be seen, and of one that can hardly be computed.
inline constexpr double kUnseenRise = 0.005;
inline constexpr double kLeastRise = 1e-7;
/// Radii. A bounce that stays nearer may come down with no hit of its own, and so is no parting.
inline constexpr double kHopGap = 1.5 * kUnseenRise;
/// Radians. A held circle that meets something at less is at a tangent, and loses 1e-8 by staying.
inline constexpr double kTangentAngle = 1e-4;
/// Of the speeds. Every impact parts at least this fast, so that rounding cannot repeat it.
inline constexpr double kLeastParting = 1e-12;
/// The cosine within which a circle's touches of one shape are the same touch.
inline constexpr double kSameTouch = 0.75;
/// Radii travelled between two impacts. With less they are tight; with less still, had no room.
inline constexpr double kTightTravel = 0.1;
inline constexpr double kNoRoom = 1e-4;
/// So many tight impacts end a circle's bouncing: dead ones, ones that a wall feeds, and elastic
/// ones with no room. The last lets a blow bounce off a circle 10,000 times lighter, which takes
/// 314.
inline constexpr double kDeadImpacts = 4;
inline constexpr double kDrivenImpacts = 32;
inline constexpr double kRoomlessImpacts = 512;
/// Seconds in which that many are forgotten.
inline constexpr double kStreakSeconds = 4 * kSubstep;

// Mechanisms

/// Of the speeds. Newton's method stops at a smaller change, which costs 1e-9 of the energy.
inline constexpr double kNewtonTolerance = 1e-7;
/// A rigid row is a spring on its speed of this many times the island's mass. Each round then gains
/// six digits, and a double has ten left for a light circle beside a heavy one.
inline constexpr double kRigidity = 1e6;

/// Of the kinetic energy. A step that loses more is halved. Most lose far less, and 30 s have
/// 14,400.
inline constexpr double kMostLoss = 2e-7;
/// The steps into which accuracy may cut a substep. That follows a whip, and bounds the cost of a
/// blur.
inline constexpr double kMostSteps = 1024;
/// Radians that a row may turn in a step. Halfway, a speed then reads under 0.1% low.
inline constexpr double kMostTurn = 0.08;
/// Radians that it may turn in a step that is already an eighth of a substep. At over 50 turns a
/// second nobody reads it halfway, and its energy is kept all the same.
inline constexpr double kWidestTurn = 0.4;
/// Radians of a spring's swing in a step, at which it runs 0.1% slow.
inline constexpr double kMostPhase = 0.12;
/// Hertz. A stiffer spring would need nearly all of a substep's steps, and is a rod.
inline constexpr double kStiffestSpring = 480;
/// Of its length. A link that is out by less is left so: a straight bridge must sag to bear a load.
inline constexpr double kLinkPlay = 2e-4;
/// Seconds. A link that is due to break this soon does so now.
inline constexpr double kBreakPrecision = kSubstep / 256;

// Piles

/// Radii a substep. Sweeps end when the rows, on average, change by less: half of the slop.
inline constexpr double kSweepTolerance = 5e-3;
/// Of a pile's own speed: the tolerance of a slow one. The next step's sweeps take up what is left.
inline constexpr double kUnseenShare = 0.2;
/// Of the tolerance: how fast a pile may sink or spring as a whole, which adds up where noise does
/// not.
inline constexpr double kDriftShare = 0.4;
/// Of the tolerance: for `exact`, for the first solve of a pile that is loaded, and for one at
/// rest.
inline constexpr double kFineSweeps = 0.01;
/// Of the difference, by which a load follows the impulses in each step. With all of it a pile
/// rings.
inline constexpr double kLoadLearning = 0.5;
/// The softness of rows that are eased or forced. They then have an answer even where there is no
/// room, and a shift spreads over some 1 / √this circles.
inline constexpr float kGive = 0.004F;
/// Of its length, for a link of a cloth, which is to stay within 1%: what easing leaves alone, what
/// is eased at once, and what a blow may bring it to before the whole cloth must answer.
inline constexpr double kClothPlay = 0.005;
inline constexpr double kClothEasing = 0.00625;
inline constexpr double kMostClothStretch = 0.008;
/// Carries a load further in each sweep. Two sweeps and a warm start are stable up to 1.5.
inline constexpr float kSweepRelaxation = 1.3F;
/// Conjugate sweeps reach the foot of a pile this many circles deep.
inline constexpr int kMostSweeps = 128;
/// For the one solve in which a pile that has been put down finds all of its loads.
inline constexpr int kMostColdSweeps = 1024;
/// Radii that two circles of a pile may slide past each other in a step, on one normal.
inline constexpr double kMostSlide = 0.5;

// Effort. These choose between ways to the same result.

/// Circles and rows that an island may solve for in a substep. A mechanism gets `kLeastSteps`
/// solves whatever its size, and a pile, which needs no cuts, a smaller budget.
inline constexpr std::size_t kMechanismBudget = 4096;
inline constexpr std::size_t kLeastSteps = 64;
inline constexpr std::size_t kPileBudget = 256;
/// Factorisations that count as one more solve. A smooth step takes two or three.
inline constexpr std::size_t kFactorisationsPerSolve = 8;
/// Circles and rows that cost as much as setting up a solve does.
inline constexpr std::size_t kSolveOverhead = 8;
/// Rows that a pile may sweep in all once it has met its tolerance, which costs less than measuring
/// it, and the same when it has just been struck.
inline constexpr double kSpareRows = 128;
inline constexpr double kSpareRowsAfterBlow = 1024;
/// And when it has been put down, to find out whether it can stand. That takes a millisecond or
/// two.
inline constexpr double kSpareColdRows = 400'000;
/// The steps into which a pile that is too fast may cut a substep.
inline constexpr std::size_t kMostPileSteps = 16;
/// Products of blocks in a factorisation. Up to so many for each circle it costs no more than
/// sweeps, and up to so many in all it fits in a frame.
inline constexpr std::size_t kSparseWork = 24;
inline constexpr std::size_t kAffordableWork = 100'000;

// Jams and sleep

/// Times a wall's speed. A circle that must slip out faster is pinched within a degree of square.
inline constexpr double kFastestEscape = 64;
/// Times its speed: the most by which one impact changes those of its circles, on average.
inline constexpr double kMostLeverage = 4;
/// Radii that a circle at rest may move between two reviews. A pile is never quite solved, and
/// creeps.
inline constexpr double kCalmMove = 1e-3;
inline constexpr double kCalmMoveInPile = 0.02;
/// Of gravity. A pile that is put down at rest, and gathers speed more slowly, can stand. That is
/// the error of its one solve: at most, and on average in a small pile.
inline constexpr double kStandingPull = 0.02;
inline constexpr double kFineStandingPull = 8e-4;
/// Past so many rows, that average grows as their square.
inline constexpr double kFinelySolvedRows = 64;
/// Of all that a sleeper bears. A smaller change would not move it, so a disturbance dies out.
inline constexpr double kRousingShare = 0.25;
/// Sleepers that wake with one that is edited. A force that moves more is over that share for some.
inline constexpr std::size_t kWokenAround = 32;

}  // namespace carom
